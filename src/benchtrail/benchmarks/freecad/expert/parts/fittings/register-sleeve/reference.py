import FreeCAD as App
from FreeCAD import Vector
from shop import Z, draw_box, draw_circle, feature, frame, polar, sketch_on

# Parameters
REGISTER_BEARING = 135
REGISTER_SLIT = 6

doc = App.newDocument("RegisterSleeve")
# Register sleeve
register_sleeve = doc.addObject("PartDesign::Body", "RegisterSleeve")
register_sleeve.Placement.Base = Vector(-160, -820, 0)
register_plan = draw_circle(draw_circle(sketch_on(register_sleeve, "XY_Plane"), 30), 24)
feature(register_sleeve, "Pad", "RegisterTube", Profile=register_plan, Length=20)
register_mouth = register_sleeve.newObject("Sketcher::SketchObject", "RegisterMouth")
register_mouth.Placement = frame(polar(16, REGISTER_BEARING, 10), polar(1, REGISTER_BEARING), Z)
draw_box(register_mouth, (-REGISTER_SLIT / 2, REGISTER_SLIT / 2), (-2, 2))
feature(register_sleeve, "Pocket", "RegisterWindow", Profile=register_mouth, Length=6)
doc.recompute()
