import FreeCAD as App
from FreeCAD import Vector
from shop import draw_box, draw_circle, feature, sketch_on

# Parameters
FENCE_STOCK = 20
FENCE_CAP = 4

doc = App.newDocument("FencePost")
# Fence post
fence_post = doc.addObject("PartDesign::Body", "FencePost")
fence_post.Placement.Base = Vector(-400, -740, 0)
fence_stock = draw_circle(sketch_on(fence_post, "XY_Plane"), 30)
feature(fence_post, "Pad", "FenceStock", Profile=fence_stock, Length=FENCE_STOCK)
fence_saw = draw_box(sketch_on(fence_post, "XY_Plane", 50), (-20, 20), (-20, 20))
fence_sawn = feature(fence_post, "Pocket", "FenceSawn", Profile=fence_saw, Length=26)
fence_top = min(FENCE_STOCK, 24)
fence_plan = draw_circle(sketch_on(fence_post, "XY_Plane", fence_top), 38)
feature(fence_post, "Pad", "FenceCap", Profile=fence_plan, Length=FENCE_CAP)
doc.recompute()
