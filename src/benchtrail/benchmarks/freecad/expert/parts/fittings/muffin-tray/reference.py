import FreeCAD as App
from FreeCAD import Vector
from shop import draw_box, draw_circle, feature, sketch_on

# Parameters
MUFFIN_ROWS = 1
MUFFIN_PITCH = 12

doc = App.newDocument("MuffinTray")
# Muffin tray
muffin_tray = doc.addObject("PartDesign::Body", "MuffinTray")
muffin_tray.Placement.Base = Vector(-400, -820, 0)
muffin_plan = draw_box(sketch_on(muffin_tray, "XY_Plane"), (-25, 25), (-32, 32))
feature(muffin_tray, "Pad", "MuffinSlab", Profile=muffin_plan, Length=5)
muffin_y = -MUFFIN_PITCH * (MUFFIN_ROWS - 1) / 2
muffin_rim = draw_circle(sketch_on(muffin_tray, "XY_Plane", 5), 8, -MUFFIN_PITCH, muffin_y)
muffin_cup = feature(muffin_tray, "Pocket", "MuffinCup", Profile=muffin_rim, Length=3)
muffin_grid = muffin_tray.newObject("PartDesign::LinearPattern", "MuffinGrid")
muffin_grid.Originals = [muffin_cup]
muffin_grid.Direction, muffin_grid.Direction2 = (muffin_rim, ["H_Axis"]), (muffin_rim, ["V_Axis"])
muffin_grid.Occurrences, muffin_grid.Occurrences2 = 3, MUFFIN_ROWS
muffin_grid.Length, muffin_grid.Length2 = 2 * MUFFIN_PITCH, (MUFFIN_ROWS - 1) * MUFFIN_PITCH
muffin_tray.Tip = muffin_grid
doc.recompute()
