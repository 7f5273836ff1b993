"""`freecad-fix`: repair of a parametric FreeCAD script, judged by measuring what it builds."""
