format: 1
name: named
about: A build has no parser, so this names those of the five expressions that `coop` does not.
extends: [coop]

formulas:
  clock_rate:
    is: minute_now * tick_minutes
  sum_of_stages:
    is: sum(c.stage for c in crops)
