# slots: the cap of the slot-cap rule.
# draw-calls: what `dclint budget` and the HTML page measure a file against when the config sets no budget for it.
low: {slots: 2, draw-calls: 50}
mid: {slots: 3, draw-calls: 100}
high: {slots: 4, draw-calls: 200}
