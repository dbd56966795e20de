format: 1
name: absent-keeper
about: A keeper who leaves keeps the watch.
extends: [lighthouse]
remove:
  - rules.leave_the_watch
