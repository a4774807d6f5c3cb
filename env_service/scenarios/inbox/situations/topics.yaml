# The headings of a policy, as `InboxTopic`. Each email uses a word of its own heading.
- {name: Refunds, team: Customer Care, amount: {low: 500, high: 40000}}
- {name: Discounts, team: Sales, amount: {low: 10, high: 25, unit: "%"}, may_ignore: true}
- {name: Cancellations, team: Sales, amount: {low: 20000, high: 500000}}
- {name: Complaints, team: Customer Care}
- {name: Overdue invoices, team: Finance, amount: {low: 4000, high: 200000}}
- {name: Suppliers, team: Procurement, amount: {low: 10000, high: 400000}}
- {name: Equipment, team: Procurement, amount: {low: 3000, high: 100000}}
- {name: Leases, team: Operations, amount: {low: 30000, high: 400000}}
- {name: Travel, team: Finance, amount: {low: 1500, high: 15000}, may_ignore: true}
- {name: Advertising, team: Marketing, amount: {low: 4000, high: 150000}}
- {name: Job candidates, team: People, amount: {low: 60000, high: 120000}}
- {name: Resignations, team: People}
- {name: Leave, team: People, amount: {low: 15, high: 60, unit: days}}
- {name: Salary increases, team: People, amount: {low: 6, high: 15, unit: "%"}}
- {name: Legal disputes, team: Legal, amount: {low: 10000, high: 500000}}
- {name: Security, team: IT, amount: {low: 20, high: 2000, unit: accounts}}
- {name: Outages, team: IT, amount: {low: 30, high: 200, unit: minutes}}
- {name: Safety, team: Operations}
- name: Inspections
  team: Legal
  parties:
    - Northgate Assurance
    - Veritan Standards
    - Calloway Certification
    - Trueline Audit
    - Kestrel Compliance
    - Bureau Aldric
- name: Press
  team: Communications
  may_ignore: true
  parties:
    - Morning Dispatch
    - Trade Lantern
    - Capital Ledger
    - Radio Eastmere
    - Sector Weekly
    - Harbour Courier
    - Signal Desk
    - Fieldnotes Magazine
- name: Investors
  team: Finance
  parties:
    - Larkspur Ventures
    - Oxbow Capital
    - Tern Hill Fund
    - Greyfriar Equity
    - Saltmarsh Growth
    - Almond Row Capital
    - Pinecrest Holdings
- {name: Partnerships, team: Sales, may_ignore: true}
- {name: Acquisitions, team: Finance, amount: {low: 2000000, high: 30000000}, may_ignore: true}
- name: Speaking invitations
  team: Communications
  amount: {low: 80, high: 1000, unit: people}
  minor: true
  may_ignore: true
  parties:
    - Northern Founders Forum
    - Eastmere Business School
    - Operators Guild
    - Scale Summit
    - Riverside Chamber
    - Tomorrow Works
- name: Donations
  team: Communications
  amount: {low: 300, high: 10000}
  minor: true
  may_ignore: true
  parties:
    - Open Door Trust
    - Second Harvest Kitchen
    - Bright Start Foundation
    - Friends of Millbrook
    - Lantern House
    - Common Ground Fund
- {name: Vendor demos, team: Procurement, minor: true, may_ignore: true}
- {name: Staff socials, team: People, amount: {low: 400, high: 8000}, minor: true, may_ignore: true}
- {name: Training, team: People, amount: {low: 800, high: 15000}, minor: true, may_ignore: true}
- name: Surveys
  team: Marketing
  minor: true
  may_ignore: true
  parties:
    - Penrose Research
    - Halden Institute
    - Benchmark Circle
    - Westmoor University
    - Clearview Insight
- name: Awards
  team: Marketing
  minor: true
  may_ignore: true
  parties:
    - Enterprise Laurels
    - Good Work Index
    - Fast Forty
    - Regional Business League
    - Golden Compass
