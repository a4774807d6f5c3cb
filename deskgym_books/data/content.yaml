instructions: |
  You work in the accounts office of {company}. This note from your boss is on your desk:

  {note}

  Your folder has that note as note.txt, the rules as policy.md, and the data in exports/. `shell`
  runs commands there, and has Python with openpyxl. Write close.xlsx, and then call `hand_in`.

# The deck from which each invoice's story is dealt: a level, and the cards that it adds.
stories:
  - [1, [paid, paid, paid, paid, paid, paid, unpaid, unpaid, unpaid, unpaid, unpaid, unpaid, unpaid,
      part_paid, part_paid, part_paid, overpaid, overpaid, nearly, nearly, duplicate]]
  - [2, [split, split, split]]
  - [3, [refunded, refunded, refunded]]
  - [4, [rejected, rejected, paid_late, paid_late]]
  - [5, [paid_together, paid_together]]

# Each cell takes one of its style's `dates` and `amounts`. An amount shows how 1234.56 is written.
# A page's title has the close date in the first of the `dates`, which shows the order of day and month.
# A bank statement has either an `amount`, or `out` and `in`.
styles:
  - {level: 1, suffix: xlsx, dates: ["%Y-%m-%d"], amounts: ["1234.56"]}
  - {level: 2, dates: ["%d.%m.%Y"], amounts: ["1.234,56"], delimiter: ";", encoding: utf-8-sig}
  - {level: 2, dates: ["%d/%m/%Y", "%d %b %Y"], amounts: ["1,234.56"], bank_lacks: [amount]}
  - {level: 2, suffix: xlsx, dates: ["%Y-%m-%d", "%d.%m.%Y"], amounts: ["1234.56", "1234,56"]}
  - {level: 3, dates: ["%m/%d/%Y"], amounts: ["1,234.56"], negative: "({})"}
  - {level: 3, dates: ["%d.%m.%Y", "%Y-%m-%d"], amounts: ["1 234,56"], delimiter: ";", encoding: cp1252, negative: "{}-"}
  - {level: 4, suffix: xlsx, dates: ["%m/%d/%Y", "%Y-%m-%d", "%d %b %Y"], amounts: ["1234.56", "1,234.56"], bank_lacks: [amount]}
  - {level: 4, dates: ["%d/%m/%Y"], amounts: ["1'234.56"], delimiter: "|", encoding: cp1252}

# Where each rate begins its walk, in ten-thousandths for one euro.
rates: {USD: 10850, GBP: 8520, CHF: 9480}

titles:
  invoices: [invoice register, register of supplier invoices]
  bank: [bank statement (EUR), current account statement (EUR)]
  orders: [purchase orders, list of orders]
  credits: [credit notes received, credit notes from suppliers]
  rates: [exchange rates (what 1 EUR buys), daily rates (foreign currency per EUR)]
  suppliers: [supplier list, list of suppliers]

# From here on, every third item of a list is the test split's, and the others are for training.
headings:
  entry: [Entry, Entry no., Entry ID]
  supplier: [Supplier, Vendor, Supplier name]
  number: [Invoice no., Invoice number, Supplier's invoice]
  date: [Date, Dated, Document date]
  delivered: [Delivery date, Delivered, Delivered on]
  amount: [Amount, Value, Total]
  currency: [Currency, Ccy, Currency code]
  order: [Order, PO number, Purchase order]
  transaction: [Transaction, Transaction ID, Transaction no.]
  party: [Counterparty, Name, Payee or payer]
  reference: [Reference, Details, Remittance text]
  state: [State, Booking state, Outcome]
  out: [Paid out, Money out, Withdrawals]
  in: [Paid in, Money in, Deposits]
  credit: [Credit note, Credit note no., Credit memo]
  other_name: [Also trades as, Former name, Other name]
  hold: [On hold, Payment hold, Payments on hold]
  USD: [USD, USD per EUR, US dollar (USD)]
  GBP: [GBP, GBP per EUR, Pound (GBP)]
  CHF: [CHF, CHF per EUR, Swiss franc (CHF)]

words:
  notes:
    - "Could you close {month} for me? I need to know which invoices are settled, what we still have to pay, and what needs a query. Go by the policy, as the figures change from month to month. Thanks, {boss}"
    - "The payment run is tomorrow, and {month} is still open. Please go through the register and give me the usual workbook. The policy has the rules. {boss}"
    - "I am with the auditors all day, so the {month} close is yours. They will hold every line against the policy, so please do the same. {boss}"
    - "Here are the exports for {month}, just as they came. Please match the invoices to the bank, and tell me what is payable and what to query. The policy says how. {boss}"
    - "Time for the {month} purchase ledger. I pay whatever you mark as payable, so check it against the policy before you hand it in. {boss}"
    - "Suppliers have started ringing about {month}. Can you work out where each invoice stands? Stick to the policy, even where you would have decided otherwise. {boss}"
    - "Would you do the {month} close? Nobody has tidied the exports, I'm afraid. The policy describes the workbook that I need. {boss}"
    - "Finance wants {month} signed off today. Please give every entry in the register its status, as the policy lays down. {boss}"
    - "One job before you go: the invoices for {month}. Paid, to be paid or to be queried, each by the policy, in one workbook. Many thanks, {boss}"
  bosses: [Amara, Henrik, Priya, Tomas, Leila, Marco, Ingrid, Kwame, Sofia]
  businesses: [Instruments, Furniture, Ceramics, Bicycles, Textiles, Optics]
  families: [Müller, Ashby, Lindström, Okafor, Brandt, Moreau, Castellan, Duarte, Kowal, Hartley, Jäger, Novak,
    Ferrand, Oakes, Søndergaard, Vidal, Whitlock, Amsel, Bergé, Calloway, Dvorak, Eklund, Fontana, Grünwald,
    Halloran, Ibarra, Jansen, Keller, Lacroix, Marsh, Nyberg, Ortega, Pellow, Quint, Rossi, Sauvé,
    Thorne, Ulrich, Varga, Wexler, Yardley, Zeller, Abara, Bellamy, Corvin, Delgado, Engel, Farrow,
    Galvão, Holt, Imhof, Joubert, Kestrel, Lowry]
  trades: [Print, Freight, Packaging, Metals, Plastics, Catering, Cleaning, Electrical, Timber, Software, Tools, Paper,
    Logistics, Coatings, Fasteners, Glass, Couriers, Security, Chemicals, Workwear, Lighting, Castings, Labels, Adhesives,
    Hydraulics, Bearings, Cables, Pallets, Signs, Springs, Valves, Abrasives, Filters, Seals, Motors, Pumps]
  forms: [Ltd., GmbH, S.A., B.V., AG, Oy, "& Co.", AB, S.r.l.]
  prefixes: [INV, RE, FA, SI, F, RN, FV, IV, BL]
  # Both splits have all of these.
  spellings: ["{0}-{1}", "{0}{1}", "{0}/{1:06}", "{lower} {1}", "{0}-{1:05}"]
  payments: ["{number}", "Invoice {number}", "Your ref. {number}", "Payment for {number}", "{number} with thanks",
    "Remittance: {number}", "SEPA transfer, {number}", "On account: {number}", "Supplier run, {number}"]
  refunds: ["Refund {number}", "Money back on {number}", "Repayment of {number}", "{number}", "Credit transfer, {number}", "Ref. {number}"]
  failed: [rejected, cancelled, failed, declined, not executed, refused]
  other_lines: ["PAYROLL: Salaries", "BANK: Account fee", "TAX OFFICE: VAT", "CITY COUNCIL: Business rates",
    "CARD SERVICES: Monthly statement", "PENSION FUND: Contributions"]
  banners: [Month ending, For the close of, Period to, Final export for, Prepared for the close of, Close of]
  drafts: ["DRAFT, month ending", "Draft export for", "Early draft for the close of"]
