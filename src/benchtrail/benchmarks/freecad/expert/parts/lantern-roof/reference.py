import math

import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import X, Z, ball, cos, joined, leg, polar, polygon, prism, publish, rectangle, rod, sin, spun, tan, without

# Parameters
SIDES = 4
START = 0
EAVES = 60
CROWN = 14
RISE = 46
BALL = 56
TRAY = 50
RING = 130

# Fixed sizes
GAUGE = 2
SKIRT = 8
VENT = 8
TRAY_THICKNESS = 2
WIRE = 4
RIVET = 3
TRAY_CORNER = 6

doc = App.newDocument("LanternRoof")
pitch = 360 / SIDES
lean = math.degrees(math.atan2(EAVES - CROWN, RISE))
level_wall = GAUGE / cos(lean)
facings = [START + number * pitch for number in range(SIDES)]


def to_corner(apothem):
    return apothem / cos(pitch / 2)


def section(apothem, z):
    return polygon([polar(to_corner(apothem), facing + pitch / 2, z) for facing in facings])


def frustum(inset):
    return Part.makeLoft([section(EAVES - inset, 0), section(CROWN - inset, RISE)], True, True)


# Roof and skirt
roof = frustum(0).cut(frustum(level_wall))
skirt = prism(section(EAVES, 0), -Z * SKIRT)
skirt = skirt.cut(prism(section(EAVES - level_wall, 0), -Z * SKIRT))
rivet_z = -SKIRT / 2
rivet = rod(RIVET, Vector(EAVES + 1, 0, rivet_z), Vector(EAVES - level_wall - 1, 0, rivet_z))
skirt = without(skirt, *[spun(rivet, START + number * pitch) for number in range(SIDES)])

# Vents
normal = X * cos(lean) + Z * sin(lean)
middle = Vector((EAVES + CROWN) / 2, 0, RISE / 2)
vent = rod(VENT, middle + normal, middle - normal * (GAUGE + 1))
roof = without(roof, *[spun(vent, facing) for facing in facings])
publish(doc, "Roof", joined(roof, skirt))

# Ball
opening = CROWN - level_wall
publish(doc, "Ball", ball(BALL, Z * (RISE + leg(BALL / 2, opening))))

# Tray
spans = []
for facing in facings:
    skew = abs(cos(facing)) + abs(sin(facing))
    spans.append((TRAY / 2 - TRAY_CORNER) * skew + TRAY_CORNER)
tray_z = (EAVES - level_wall - max(spans)) / tan(lean)
publish(doc, "Tray", prism(rectangle(TRAY, TRAY, TRAY_CORNER, tray_z), -Z * TRAY_THICKNESS))

# The ring rests on the hips
run = to_corner(EAVES) - to_corner(CROWN)
hip_lean = math.degrees(math.atan2(run, RISE))
ring_z = (to_corner(EAVES) - RING / 2 + WIRE / 2 / cos(hip_lean)) / tan(hip_lean)
publish(doc, "Ring", Part.makeTorus(RING / 2, WIRE / 2, Z * ring_z))
doc.recompute()
