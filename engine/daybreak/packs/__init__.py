"""From folders of YAML to one typed program.

reader -> schema -> stack -> layers give one merged tree. The modules in sections/ each check a part of it.
"""
