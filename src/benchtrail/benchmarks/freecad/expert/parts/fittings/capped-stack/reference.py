import FreeCAD as App
from FreeCAD import Vector
from shop import draw_circle, feature, sketch_on

# Parameters
STACK_LIP = 2
STACK_FLUE = 0

doc = App.newDocument("CappedStack")
# Capped stack
flue_stack = doc.addObject("PartDesign::Body", "CappedStack")
flue_stack.Placement.Base = Vector(0, -580, 0)
stack_plan = draw_circle(sketch_on(flue_stack, "XY_Plane"), 44)
if STACK_FLUE:
    draw_circle(stack_plan, STACK_FLUE + 2 * STACK_LIP)
stack_wall = feature(flue_stack, "Pad", "StackWall", Profile=stack_plan, Length=15)
cap_plan = draw_circle(sketch_on(flue_stack, "XY_Plane", 15), 44 + 2 * STACK_LIP)
if STACK_FLUE:
    draw_circle(cap_plan, STACK_FLUE)
feature(flue_stack, "Pad", "StackCap", Profile=cap_plan, Length=3)
doc.recompute()
