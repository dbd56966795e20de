"""From folders of YAML to one checked, compiled rule set.

reader -> schema -> stack -> layers give one merged tree. The modules in sections/ each compile a part of it.
"""
