import FreeCAD as App
from FreeCAD import Vector
from shop import Z, draw_polygon

# Parameters
LINTEL_APEX = 14
LINTEL_MARGIN = 4
LINTEL_THICK = 4

doc = App.newDocument("LintelPad")
# Lintel pad
lintel_plan = doc.addObject("Sketcher::SketchObject", "LintelPlan")
lintel_plan.Placement.Base = Vector(160, -740, 0)
draw_polygon(lintel_plan, [(-20, -12), (20, 8), (0, LINTEL_APEX)])
lintel_edge = doc.addObject("Part::Offset2D", "LintelEdge")
lintel_edge.Source = lintel_plan
lintel_edge.Value = LINTEL_MARGIN
lintel_pad = doc.addObject("Part::Extrusion", "LintelPad")
lintel_pad.Base, lintel_pad.Solid = lintel_edge, True
lintel_pad.Dir = Z
lintel_pad.LengthFwd = LINTEL_THICK
doc.recompute()
