import FreeCAD as App
from FreeCAD import Vector
from shop import datum, draw_box, draw_circle, feature, sketch_on

# Parameters
MULLION_SPAN = 20
MULLION_SET = 0

doc = App.newDocument("MullionClip")
# Mullion clip
mullion_clip = doc.addObject("PartDesign::Body", "MullionClip")
mullion_clip.Placement.Base = Vector(160, -820, 0)
mullion_side = draw_box(sketch_on(mullion_clip, "XZ_Plane"), (-30, 30), (0, 6))
feature(mullion_clip, "Pad", "MullionBar", Profile=mullion_side, Length=24, SideType="Symmetric")
mullion_foot = draw_circle(sketch_on(mullion_clip, "XY_Plane", 6), 5, MULLION_SPAN / 2)
mullion_peg = feature(mullion_clip, "Pad", "MullionPeg", Profile=mullion_foot, Length=4)
mullion_mouth = draw_circle(sketch_on(mullion_clip, "XY_Plane", 6), 4, 24, MULLION_SET)
mullion_hole = feature(mullion_clip, "Pocket", "MullionHole", Profile=mullion_mouth, Length=6)
mullion_middle = (datum(mullion_clip, "YZ_Plane"), [""])
feature(mullion_clip, "Mirrored", "MullionEnds", Originals=[mullion_peg, mullion_hole], MirrorPlane=mullion_middle)
doc.recompute()
