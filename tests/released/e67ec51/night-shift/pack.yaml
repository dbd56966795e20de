format: 1
extends: [works]
remove:
  - rules.hush
  - rules.cool
  - commands.build.requires.can_pay
  - guards.sober
  - view.status.bots
rules:
  cool: {when: closed, do: world.heat = 0}
change:
  day: {starts: 5:00 AM}
  params:
    opens: inherited + 600
    rate: {value: inherited * 2}
  tables:
    products:
      columns: {replace: {default: false}}
      rows:
        cog: {odds: {late: 100%}, replace: true}
        clock: {parts: [inherited, spring]}
        bell: {price: 5, scrap: 5, odds: {real: 1}}
  curves:
    wear: {points: [[0, 1], [10, 2]]}
  clocks:
    hours:
      stops_if: {meeting: world.pooled}
  view: {heading: "{inherited}, by lamplight"}
