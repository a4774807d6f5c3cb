"""The kinds of request. Each is a module, with its wordings in the YAML file beside it."""

from deskgym_office.kinds.book_meeting import BookMeeting
from deskgym_office.kinds.book_room import BookRoom
from deskgym_office.kinds.call_abroad import CallAbroad
from deskgym_office.kinds.chasers import Chasers
from deskgym_office.kinds.clear_afternoon import ClearAfternoon
from deskgym_office.kinds.client_priority import ClientPriority
from deskgym_office.kinds.close_tasks import CloseTasks
from deskgym_office.kinds.competing_meetings import CompetingMeetings
from deskgym_office.kinds.cost_codes import CostCodes
from deskgym_office.kinds.delegate_task import DelegateTask
from deskgym_office.kinds.expense_caps import ExpenseCaps
from deskgym_office.kinds.family_promise import FamilyPromise
from deskgym_office.kinds.hand_over import HandOver
from deskgym_office.kinds.head_count import HeadCount
from deskgym_office.kinds.invoice_match import InvoiceMatch
from deskgym_office.kinds.leave_requests import LeaveRequests
from deskgym_office.kinds.lightest_load import LightestLoad
from deskgym_office.kinds.mileage import Mileage
from deskgym_office.kinds.move_meeting import MoveMeeting
from deskgym_office.kinds.pass_on_quote import PassOnQuote
from deskgym_office.kinds.past_verdicts import PastVerdicts
from deskgym_office.kinds.petty_claims import PettyClaims
from deskgym_office.kinds.recovery_time import RecoveryTime
from deskgym_office.kinds.route_enquiry import RouteEnquiry
from deskgym_office.kinds.share_document import ShareDocument
from deskgym_office.kinds.shared_budget import SharedBudget
from deskgym_office.kinds.slipped_dates import SlippedDates
from deskgym_office.kinds.tidy_inbox import TidyInbox
from deskgym_office.kinds.trip_total import TripTotal
from deskgym_office.kinds.urgent_payment import UrgentPayment
from deskgym_office.kinds.usual_meeting import UsualMeeting
from deskgym_office.kinds.usual_owner import UsualOwner
from deskgym_office.kinds.watch_clients import WatchClients
from deskgym_office.making.kind import Kind

KINDS: tuple[type[Kind], ...] = (
    BookMeeting,
    BookRoom,
    CallAbroad,
    Chasers,
    ClearAfternoon,
    ClientPriority,
    CloseTasks,
    CompetingMeetings,
    CostCodes,
    DelegateTask,
    ExpenseCaps,
    FamilyPromise,
    HandOver,
    HeadCount,
    InvoiceMatch,
    LeaveRequests,
    LightestLoad,
    Mileage,
    MoveMeeting,
    PassOnQuote,
    PastVerdicts,
    PettyClaims,
    RecoveryTime,
    RouteEnquiry,
    ShareDocument,
    SharedBudget,
    SlippedDates,
    TidyInbox,
    TripTotal,
    UrgentPayment,
    UsualMeeting,
    UsualOwner,
    WatchClients,
)
