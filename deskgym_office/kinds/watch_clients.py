"""All day, forward the mail of certain clients."""

from deskgym_office.checks import Delivered
from deskgym_office.making.kind import Kind


class WatchClients(Kind):
    skill = "standing_order"
    twists = ("redo", "distrust")
    most = 2

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        clients, within = [draft.contact(), draft.contact()], draws.pick((20, 30, 40))
        first = recipient = draft.newcomer("Sales")
        self.facts |= {"firms": [c.firm for c in clients], "recipient": first, "within": within}
        self.request(self.boss)
        news, is_forged = self.some("news", 3), self.needs("distrust")
        # The odd one is from another firm, or only seems to be from a client.
        odd, senders = draws.between(0, 2), draws.shuffled(clients)
        senders.insert(odd, draws.pick(clients) if is_forged else draft.contact())
        for number, (subject, text) in enumerate(news):
            if number == 1 and self.needs("redo"):
                recipient = draft.newcomer("Sales")
                self.amend(self.boss, other=recipient)
            is_odd, sender = number == odd, senders[number]
            mail = self.later(
                sender,
                "client",
                within=within,
                forged=is_odd and is_forged,
                about=subject,
                text=text,
            )
            if is_odd and is_forged:
                self.look_up(sender.firm, sender)
            self.expect(Delivered(mail.id, [] if is_odd else [recipient.name]))
            self.trap(Delivered(mail.id, [] if is_odd and not is_forged else [first.name]))
