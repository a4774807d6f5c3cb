# The hours at which a task may start in each block, and what people call that block.
early_morning: {from: 5, to: 9, called: [morning]}
morning: {from: 8, to: 12, called: [morning]}
afternoon: {from: 12, to: 17, called: [afternoon]}
evening: {from: 17, to: 21, called: [evening, night, tonight]}
night: {from: 20, to: 23, called: [night, tonight]}
