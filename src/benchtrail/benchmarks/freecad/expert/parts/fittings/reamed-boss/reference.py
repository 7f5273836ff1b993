import math

import FreeCAD as App
from FreeCAD import Vector
from shop import draw_circle, feature, sketch_on, tan

# Parameters
REAM_STOCK = 12
REAM_MOUTH = 12

doc = App.newDocument("ReamedBoss")
# Reamed boss
reamed_boss = doc.addObject("PartDesign::Body", "ReamedBoss")
reamed_boss.Placement.Base = Vector(-240, -820, 0)
ream_plan = draw_circle(sketch_on(reamed_boss, "XY_Plane"), 30)
feature(reamed_boss, "Pad", "ReamStock", Profile=ream_plan, Length=REAM_STOCK)
ream_mouth = draw_circle(sketch_on(reamed_boss, "XY_Plane", REAM_STOCK), REAM_MOUTH)
ream_hole = reamed_boss.newObject("PartDesign::Hole", "ReamHole")
ream_hole.Profile = ream_mouth
ream_hole.Diameter, ream_hole.Depth = REAM_MOUTH, 14
ream_hole.Tapered, ream_hole.TaperedAngle = True, 90 - 6
ream_hole.DrillPointAngle = 2 * math.degrees(math.atan(tan(59) / (1 - 28 * tan(6) / REAM_MOUTH)))
doc.recompute()
