# The hours at which a task may start in each block, and what else people call that block.
early_morning: {from: 5, to: 9, also: morning}
morning: {from: 8, to: 12}
afternoon: {from: 12, to: 17}
evening: {from: 17, to: 21, also: night}
night: {from: 20, to: 23, also: evening}
