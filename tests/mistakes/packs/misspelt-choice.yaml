# Must say: Did you mean `admin`?
commands:
  close_port:
    by: admn
