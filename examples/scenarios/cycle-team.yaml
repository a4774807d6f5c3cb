# yaml-language-server: $schema=../../schemas/scenario.v1.schema.json
family: tasks
situations:
  - name: Ferrule Cycles
    split: train                # the default
    roles: [workshop manager]
    asides: [The paint booth is finally warm.]
    jobs:                       # 12 to 200 of them
      - title: Order more {which}
        which: [brake pads, spokes]
        done: the order for {which} has gone in
        pending: nobody has ordered {which} yet
      - {title: Sweep the yard, done: the yard is swept, pending: the yard is full of leaves}
      - {title: Fix the compressor, done: we have air again, pending: we still have no air}
      - {title: Pay the rent, done: the landlord is paid, pending: the landlord is still waiting}
      - {title: Hire a welder, done: our new welder has signed, pending: we lack a welder}
      - {title: Print the catalogue, done: the catalogues came, pending: the printer is late}
      - {title: Service the van, done: the van is serviced, pending: the van still rattles}
      - {title: Count the stock, done: the stock is counted, pending: the count is half done}
      - {title: Paint the sign, done: the sign is painted, pending: the sign is still peeling}
      - {title: Renew the insurance, done: we are covered again, pending: our cover is running out}
      - {title: Test the alarm, done: the alarm passed its test, pending: the alarm is untested}
      - {title: Mend the roof, done: the leak is mended, pending: rain still comes in}
