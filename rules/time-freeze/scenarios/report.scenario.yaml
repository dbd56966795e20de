name: Anyone can ask how time stands, even asleep or paused, and only an admin can debug or reload
players: [ana, bo]
steps:
  - ana.join()
  - ana.sleep()
  - ana.timefreeze()
  - let slow = last(log.freeze_reported)
  - expect slow.slowed and slow.counted_players == [ana] and slow.date == "spring 1, year 1" and slow.days_behind == 1
  - expect slow.protection == "Absent owners' food does not age."
  - bo.join()
  - bo.sleep()
  - ana.pause()
  - bo.timefreeze()
  - let normal = last(log.freeze_reported)
  - expect not normal.slowed and normal.counted_players == [ana, bo] and normal.protection == "Food spoils normally."
  - refuse bo.timefreeze_debug()
  - refuse bo.timefreeze_reload()
  - ana.timefreeze_reload()
  - expect count(log.reload_requested) == 1
