# The companies, people and places that fill the blanks. All are invented.
companies:
  software:
    about: a software company
    names: [Quillstack, Lumora, Parsewell, Nimbrel, Tallyfox, Orbiton]
    products: [the Pro plan, the analytics module, the scheduling app, the enterprise tier]
    sites: [the main office, the Porto office, the support centre]
  retail:
    about: a chain of home and furniture shops
    names: [Hearth & Hollow, Oakmere Living, Linden Row, Wicker Lane, Maple & Moss]
    products: [the office furniture range, the lighting collection, the fit-out service]
    sites: [the flagship shop, the Millbrook shop, the retail park shop]
  clinics:
    about: a group of physiotherapy and health clinics
    names: [Wellspring Clinics, Cedar Health, Stridewell, Fernhill Care, Meadowbank Health]
    products: [the workplace health plan, the screening package, the rehabilitation programme]
    sites: [the Eastmere clinic, the city clinic, the imaging centre]
  logistics:
    about: a freight and delivery firm
    names: [Redkite Freight, Longhaul North, Crossdock, Swiftmoor, Pallet & Post]
    products: [the overnight service, the chilled freight service, the fulfilment package]
    sites: [the north depot, the airport hub, the Millbrook warehouse]
  manufacturing:
    about: a maker of industrial pumps and valves
    names: [Brandt Flow, Ironvale, Castwell Engineering, Torrent Works, Halvard Pumps]
    products: [the K40 pump range, the new valve line, the maintenance plan]
    sites: [the main plant, the foundry, the assembly hall]
  agency:
    about: a design and branding agency
    names: [Paper Tiger Studio, Bright & Early, Northlight, Fable Works, Studio Marlo]
    products: [the brand retainer, the website package, the packaging design service]
    sites: [the main studio, the photo studio, the Eastmere office]
  hotels:
    about: a small group of hotels
    names: [Harbourlight Hotels, Juniper Inns, Stillwater Stays, Copper Key, Alder House Hotels]
    products: [the conference package, the corporate room plan, the banqueting service]
    sites: [the seafront hotel, the station hotel, the lakeside lodge]
currencies: [$, $, £, €]
months:
  [January, February, March, April, May, June, July, August, September, October, November, December]
meetings:
  [Board meeting, Leadership stand-up, Quarterly forecast, One-to-one, All-hands rehearsal,
   Pricing review, Roadmap review, Lunch with new starters, Budget check-in, Site walk-round,
   Strategy offsite planning, Weekly numbers]
first_names:
  [Aaliyah, Adrian, Aiko, Alejandro, Amara, Anders, Anjali, Arjun, Beatriz, Bilal, Bronwen, Callum,
   Camille, Carmen, Chidi, Chloe, Dana, Darius, Deepa, Diego, Dmitri, Eleni, Elias, Emeka, Esther,
   Farah, Felix, Fiona, Gabriel, Greta, Hana, Hassan, Hugo, Imani, Ingrid, Isaac, Jamal, Jasmine,
   Joanna, Jorge, Julian, Kaveh, Keiko, Kofi, Lars, Layla, Leon, Lucia, Malik, Marta, Mateo, Maya,
   Mei, Milan, Nadia, Naomi, Niall, Nikhil, Noor, Olga, Omar, Oscar, Paolo, Petra, Priya, Rafael,
   Rania, Rhys, Rosa, Ruth, Samir, Sanjay, Selin, Simone, Soren, Tariq, Tessa, Theo, Thandi, Tomas,
   Uma, Valerie, Wei, Xavier, Yara, Yusuf, Zainab, Zoe]
last_names:
  [Abara, Achterberg, Alvarez, Amari, Bakshi, Banerjee, Beaumont, Bergstrom, Boateng, Brennan,
   Calloway, Carvalho, Chaudhry, Chen, Costa, Dalgaard, Delacroix, Demir, Doyle, Dubois, Eze,
   Falkner, Farouk, Fischer, Fontaine, Gallagher, Goldberg, Gupta, Haddad, Halloran, Hashimoto,
   Holloway, Ibarra, Ivanova, Jansen, Jovanovic, Kamara, Kaplan, Kim, Kowalski, Laurent, Lindgren,
   Lombardi, MacLeod, Mahlangu, Mendes, Moreau, Murray, Nair, Nakamura, Nguyen, Novak, Nwosu,
   Okoro, Olsen, Ortega, Osei, Papadakis, Park, Petrov, Quinn, Rahman, Ramos, Rossi, Sandoval,
   Sato, Schneider, Shah, Silva, Sutherland, Takeda, Thackeray, Torres, Tran, Varga, Vasquez,
   Wachira, Walsh, Whitfield, Wojcik, Yilmaz, Zhang]
businesses:
  [Harlow & Finch, Brightwater Group, Pennant Foods, Ashby Marine, Corvid Systems, Dunmore Estates,
   Elmstead Schools, Fairlie Motors, Glenrock Energy, Hollis Brothers, Inkwell Publishing,
   Jarrow Steel, Kingfisher Mutual, Lowther Textiles, Marlowe Labs, Norcott Dairies, Ostrava Glass,
   Pembury Homes, Quarrie & Sons, Rookwood Media, Selwyn Pharma, Thornbury Rail, Umber Paints,
   Vantry Insurance, Westbrook Farms, Yarrow Organics, Zephyr Air, Aldous Consulting,
   Birchall Group, Cobalt Works, Drayton Mills, Everley Bank, Foxglove Gardens, Gantry Civil,
   Heron Bay Seafood, Islay Instruments, Kettleby Brewing, Lark Telecom, Mossgate Housing,
   Nettlefold Tools, Orchard Street, Pike & Perry, Redfern Optics, Stanhope Services,
   Tolliver Sports, Underhill Mining, Verity Print, Wren Robotics, Amberley Toys, Blackthorn Films,
   Cresswell Paper, Denholm Shipping, Eastlake Ceramics, Farrow Electric, Greaves Outdoor,
   Hartwell Games, Ivybridge Water, Kendrick Timber, Loxley Cycles, Merriman Coffee]
