# Every way to split and to merge, and timers that tie. No shipped pack has them all.
state:
  world: {together: switch, toll: {type: whole, start: 1}}
  player:
    coins: {type: whole, start: -3}
    dust: {type: number, start: 1/3}
    bag: map of text to decimal(1)
    songs: list of text
    best: map of text to whole
    worst: whole
    rank: {type: whole, start: 2, min: 1, max: 9}
    title: text
    hoard: {type: whole, max: 60}
    nap: duration or none
  kegs: {each: keg, ripe: whole or none, tapped: whole or none}
meters:
  cheer: {for: p in players, start: 5, min: 0, max: 20, rate: world.toll, follows: bell}
  thirst: {for: p in players, max: 9, rate: 1, follows: shift}
clocks:
  bell: {every: 1s, speed: 1 + count(kegs) / 7}
  shift: {for: p in players, follows: bell, speed: 1/2, stops_if: {away: not p.online}, fires: worked}
  age: {for: keg in kegs, follows: bell, speed: 2}
timers:
  ripening: {for: keg in kegs, at: ripe, clock: bell, fires: ripened}
  tapping: {for: keg in kegs, at: tapped, clock: age, fires: emptied}
  waking: {for: p in players, at: nap, fires: woke}
ownership:
  sums: {of: [player.coins, player.dust, player.bag, player.cheer], shared: world.together, split: evenly, merge: sum}
  lore:
    of: [player.songs, player.best, player.worst, player.rank, player.title]
    shared: world.together
    split: {songs: copy, best: copy, worst: first, rank: first, title: first}
    merge: {songs: union, best: max, worst: min, rank: max, title: first}
  hoard: {of: [player.hoard], shared: shared(sums), split: total - count(player.songs), merge: sum(amounts) - 1}
  cellar: {of: [kegs], shared: not world.together}
events:
  worked: {fields: {player: player}}
  ripened: {fields: {keg: keg}, message: "{keg} is ripe."}
  emptied: {fields: {keg: keg}}
  woke: {fields: {player: player}}
rules:
  clear: {when: emptied, do: remove keg}
commands:
  flip: {do: world.together = not world.together}
  earn:
    args: {n: {type: whole, min: -9, max: 9}, what: text}
    do:
      - player.coins += n
      - player.dust += n / 7
      - player.bag[what] += n / 2
      - player.best[what] = n
      - player.worst = n
      - player.rank = max(n, 1)
      - player.hoard += n
      - world.toll = n
  sing: {args: {song: text}, do: ["player.songs = latest(player.songs + song, 3)", player.title = song]}
  brew:
    args: {id: text}
    requires: {new: {that: id not in kegs, else: "There is a keg called {id}."}}
    do: create kegs[id] with owner = player, ripe = world.bell + 20 - world.bell mod 20
  tap: {args: {keg: keg, after: {type: whole, min: -1, max: 100}}, do: keg.tapped = keg.age + after}
  hurry: {do: world.bell += 3}
  doze: {do: player.nap = now + 5s - now mod 5s}
