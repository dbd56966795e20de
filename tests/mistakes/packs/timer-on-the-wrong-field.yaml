# Must say: duration or none
timers:
  bell: {at: time, fires: tide_turned}
