# Must say: Python
commands:
  escape:
    do: import os
