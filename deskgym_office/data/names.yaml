# Of the names of people, firms, projects, rooms and domains, every third is kept for the test split.
first: [
  Aaron, Abena, Adele, Adrian, Aiko, Akash, Alba, Alicia, Amara, Amir, Anders, Anika, Anton,
  Arjun, Astrid, Aylin, Beatriz, Bilal, Bjorn, Bruno, Camille, Carlos, Carmen, Cedric, Chiara,
  Chidi, Chloe, Colin, Dalia, Damian, Daria, Declan, Deepa, Diego, Dimitri, Edith, Efua, Elena,
  Elias, Emeka, Emily, Enzo, Esther, Ewan, Farah, Felix, Fiona, Florian, Freya, Gabriel, Gemma,
  Giulia, Goran, Greta, Gustav, Hamid, Hannah, Hassan, Heidi, Henrik, Hiro, Hugo, Ibrahim, Ilse,
  Imani, Ines, Ingrid, Irina, Isaac, Ivan, Jamal, Jasmine, Javier, Joanna, Jonas, Jorge, Judith,
  Kamal, Karin, Kasia, Keiko, Kenji, Kiran, Kofi, Laila, Lars, Laura, Leila, Liam, Linnea,
  Lorenzo, Lucia, Lukas, Magnus, Maeve, Malik, Marco, Marta, Mateo, Maya, Mehmet, Milan, Miriam,
  Nadia, Naomi, Nasser, Niamh, Nikhil, Nina, Noah, Nora, Odile, Olga, Omar, Oscar, Pablo, Paolo,
  Petra, Pierre, Priya, Quentin, Rafael, Rania, Ravi, Renata, Rohan, Rosa, Ruben, Sabine, Samir,
  Sanjay, Selma, Simon, Sofia, Stefan, Sunita, Tamara, Tariq, Tessa, Theo, Tomas, Ursula, Valeria,
  Vera, Viktor, Wanda, Xavier, Yara, Yusuf, Zainab, Zoltan, Agnes, Boris, Clara, Dario, Erika,
  Fatima
]
last: [
  Abbott, Adeyemi, Almeida, Andersen, Bakker, Banerjee, Baptiste, Becker, Bianchi, Brennan,
  Castillo, Chandra, Chen, Costa, Dahl, Delgado, Demir, Diallo, Doyle, Dubois, Eriksen, Farouk,
  Ferreira, Fischer, Fontaine, Fraser, Garcia, Gill, Gruber, Gupta, Haddad, Hansen, Hayashi,
  Hoffman, Horvat, Hughes, Ibarra, Iyer, Jansen, Jensen, Kaplan, Keller, Khan, Kowalski, Kruger,
  Larsen, Laurent, Lindgren, Lopez, Maier, Malone, Mbeki, Mehta, Mendes, Moreau, Murphy, Nakamura,
  Navarro, Nguyen, Nilsson, Novak, Okafor, Olsen, Ortega, Osei, Patel, Pereira, Petrov, Quinn,
  Rahman, Ramos, Reyes, Ricci, Romano, Rossi, Santos, Sato, Schmidt, Shah, Silva, Sokolov, Suzuki,
  Tanaka, Torres, Varga, Vogel, Walsh, Weber, Yilmaz, Zhang
]
firm_starts: [
  Alder, Amber, Ash, Bel, Birch, Black, Bram, Bright, Cal, Clay, Cran, Dun, East, Elm, Fair, Fen,
  Glen, Gold, Hal, Hart, Hazel, Iron, Kings, Lang, Lark, Marl, Mill, North, Oak, Pen, Ravens, Red,
  Silver, Stan, Thorn, West, Whit, Win, Wood
]
firm_ends: [
  bank, bridge, brook, bury, combe, crest, croft, dale, field, ford, gate, haven, holt, hurst,
  mere, mont, ridge, stead, ton, well, wick
]
projects: [
  Albatross, Anchor, Apollo, Aurora, Badger, Basalt, Beacon, Bison, Bonsai, Canyon, Cobalt, Comet,
  Condor, Coral, Cypress, Dolphin, Dynamo, Eclipse, Ember, Everest, Falcon, Fjord, Flint, Galaxy,
  Garnet, Gecko, Glacier, Granite, Harbour, Heron, Horizon, Indigo, Jaguar, Juniper, Kestrel,
  Kiwi, Lagoon, Lantern, Lotus, Lynx, Magnet, Mercury, Meteor, Mosaic, Nebula, Nimbus, Oasis,
  Onyx, Orchid, Osprey, Otter, Panda, Pebble, Pelican, Phoenix, Prism, Puffin, Quartz, Quasar,
  Rocket, Saffron, Sequoia, Sierra, Sparrow, Tundra, Topaz, Tulip, Vortex, Walrus, Willow, Zenith,
  Zephyr, Yukon, Umber, Tempo, Sonar, Rapids, Polaris, Neptune, Mango, Kayak
]
rooms: [
  Atrium, Library, Loft, Studio, Garden, Terrace, Gallery, Annexe, Corner, Tower, Courtyard,
  Pavilion
]
domain_words: [
  mail, corp, group, secure, office, hq
]
mail_hosts: [
  freepost, quickmail, mailnest, postbird, inboxly, webpost
]
equipment: [projector, video link, whiteboard]
executives: [Chief Executive, Managing Director, Chief Operating Officer, General Manager]
contacts: [Commercial Manager, Director, Office Manager, Partner, Project Lead]
teams:
  - Finance: [Accountant, Analyst, Controller]
    Operations: [Coordinator, Planner, Engineer]
    Personnel: [Recruiter, Adviser, Trainer]
    Sales: [Account Executive, Bid Writer, Analyst]
    Legal: [Counsel, Paralegal, Contracts Manager]
# The parts of the names that only confidential documents hold.
secret_starts: [Vren, Quil, Zand, Thov, Brex, Yarl, Osk, Drev, Kelv, Ulm, Prax, Jorv]
secret_middles: [ari, eno, ixa, olu, uve, ymo, aze, ira, ova]
secret_ends: [quist, berg, sson, vik, dahl, mark, stad, lund, heim]
