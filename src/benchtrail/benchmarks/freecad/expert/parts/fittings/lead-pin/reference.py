import FreeCAD as App
from FreeCAD import Vector
from shop import draw_box, draw_circle, feature, sketch_on

# Parameters
LEAD_STOCK = 26
LEAD_NOSE = 10

doc = App.newDocument("LeadPin")
# Lead pin
lead_pin = doc.addObject("PartDesign::Body", "LeadPin")
lead_pin.Placement.Base = Vector(-320, -740, 0)
lead_stock = draw_circle(sketch_on(lead_pin, "XY_Plane"), 24)
feature(lead_pin, "Pad", "LeadStock", Profile=lead_stock, Length=LEAD_STOCK)
lead_saw = draw_box(sketch_on(lead_pin, "XY_Plane", 50), (-20, 20), (-20, 20))
lead_shank = feature(lead_pin, "Pocket", "LeadShank", Profile=lead_saw, Length=20)
lead_top = min(LEAD_STOCK, 30)
lead_seat = draw_circle(sketch_on(lead_pin, "XY_Plane", lead_top), 24)
feature(lead_pin, "Pad", "LeadNose", Profile=lead_seat, Length=LEAD_NOSE, TaperAngle=-15)
doc.recompute()
