"""What runs in freecadcmd, inside a sandbox, on FreeCAD's own Python. It imports nothing else of benchtrail."""
