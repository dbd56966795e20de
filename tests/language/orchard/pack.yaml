format: 1
params:
  tithe: 10%
tables:
  fruits:
    each: fruit
    columns: {price: number}
    rows: {apple: {price: 1.5}, pear: {price: 2}}
curves:
  ripeness: {points: [[0, 0%], [4, 100%]]}
formulas:
  worth: {args: {tree: tree}, is: floor(tree.fruit.price * ripeness(tree.age) * (1 - tithe))}
state:
  world:
    basket: map of fruit to whole
  player:
    coins: {type: whole, min: 0}
  trees:
    each: tree
    fruit: fruit
    age: whole
    falls_at: whole or none
ownership:
  purse: {of: [player.coins], shared: true, split: evenly, merge: sum}
clocks:
  days: {every: 1m, fires: dawn, stops_if: {empty: not any(p.online for p in players)}}
timers:
  fall: {for: tree in trees, at: falls_at, clock: days, fires: fell}
events:
  dawn: {quiet: true}
  fell: {fields: {tree: tree}, message: "The {tree.fruit} tree fell."}
commands:
  plant:
    args: {spot: text}
    do:
      - create trees[spot] with fruit = pick(fruits), falls_at = world.days + 9
  sell:
    args: {tree: tree}
    requires:
      ripe: {that: tree.age > 0, else: Not yet.}
    do:
      - player.coins += worth(tree)
      - world.basket[tree.fruit] += 1
rules:
  grow: {when: dawn, for: tree in trees, do: tree.age += 1}
  clear: {when: fell, do: remove tree}
  crowded: {whenever: count(trees) > 50, do: checkpoint}
