format: 1
name: one-mailbox
about: The farm has one mailbox.
extends: [coop]
change:
  ownership:
    mail: {shared: true}
