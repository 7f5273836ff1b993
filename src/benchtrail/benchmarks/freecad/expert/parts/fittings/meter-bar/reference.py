import FreeCAD as App
from FreeCAD import Vector
from shop import draw_box, draw_circle, feature, sketch_on

# Parameters
METER_EACH = 1
METER_LARGE = 5

doc = App.newDocument("MeterBar")
# Meter bar
meter_bar = doc.addObject("PartDesign::Body", "MeterBar")
meter_bar.Placement.Base = Vector(240, -820, 0)
meter_plan = draw_box(sketch_on(meter_bar, "XY_Plane"), (-35, 35), (-8, 8))
feature(meter_bar, "Pad", "MeterStock", Profile=meter_plan, Length=3)
meter_span = 8 * (2 * METER_EACH - 1)
meter_holes = sketch_on(meter_bar, "XY_Plane", 3)
for meter in range(2 * METER_EACH):
    draw_circle(meter_holes, 3 if meter < METER_EACH else METER_LARGE, 8 * meter - meter_span / 2)
feature(meter_bar, "Pocket", "MeterHoles", Profile=meter_holes, Length=3)
doc.recompute()
