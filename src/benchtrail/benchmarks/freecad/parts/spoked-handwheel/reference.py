import FreeCAD as App
import Part
from FreeCAD import Vector

WHEEL_DIAMETER = 140
RIM_SECTION = 18
SPOKE_COUNT = 4
SPOKE_WIDTH = 10
HUB_DIAMETER = 32
SQUARE = 11

doc = App.newDocument("Handwheel")

origin = Vector(0, 0, 0)
axis = Vector(0, 0, 1)
rim_radius = (WHEEL_DIAMETER - RIM_SECTION) / 2

underside = Vector(0, 0, -RIM_SECTION / 2)
rim = Part.makeCylinder(WHEEL_DIAMETER / 2, RIM_SECTION, underside)
rim = rim.cut(Part.makeCylinder(WHEEL_DIAMETER / 2 - RIM_SECTION, RIM_SECTION, underside))
rim = rim.makeFillet(3, [edge for edge in rim.Edges if edge.isClosed()])

hub = Part.makeCylinder(HUB_DIAMETER / 2, 26, Vector(0, 0, -16))
hub = hub.makeFillet(2, [max(hub.Edges, key=lambda edge: edge.CenterOfMass.z)])

spoke = Part.makeBox(rim_radius - 11, SPOKE_WIDTH, 6, Vector(11, -SPOKE_WIDTH / 2, -3))
spokes = [spoke.rotated(origin, axis, i * 360 / SPOKE_COUNT) for i in range(SPOKE_COUNT)]
wheel = hub.fuse([rim, *spokes])

half = SQUARE / 2
drive = Part.makeBox(SQUARE, SQUARE, 26, Vector(-half, -half, -16))
wheel = wheel.cut(drive)

Part.show(wheel, "Handwheel")
doc.recompute()
