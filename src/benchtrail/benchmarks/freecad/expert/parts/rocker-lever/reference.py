import FreeCAD as App
from FreeCAD import Vector
from shop import (
    ORIGIN,
    Z,
    acos,
    belt,
    block,
    circles_of,
    crossing,
    heading,
    joined,
    leg,
    near,
    placed,
    polar,
    prism,
    publish,
    rod,
    spun,
    turned,
    unit,
    without,
)

# Parameters
ARM_A = 80
ARM_B = 70
OPENING = 90
HUB = 36
EYE = 24
BORE = 16
THICKNESS = 10

# Fixed sizes
HUB_HEIGHT = 26
CHAMFER = 1
WINDOW = 8
LAND = 5
KEY_WIDTH = 5
KEY_DEPTH = 2.5
SET_SCREW = 4
BUSH = 12
PIN = 8
COLLAR = 16
COLLAR_HEIGHT = 2
STOP = 10
STOP_RADIUS = 60
NUT_FLAT = 2
NIPPLE = 8
NIPPLE_Z = 20.5
NIPPLE_REACH = 10
GREASE = 3
OIL = 2
COLLAR_FLAT = 1
SEAL = 5
SEAL_DEPTH = 2
BREAK = 0.5

doc = App.newDocument("RockerLever")
eyes = [polar(ARM_A, 0), polar(ARM_B, OPENING)]

# Hub and arms
hub = rod(HUB, ORIGIN, Z * HUB_HEIGHT)
top_rim = [edge for edge in circles_of(hub) if near(edge.CenterOfMass.z, HUB_HEIGHT)]
hub = hub.makeChamfer(CHAMFER, top_rim)
arms = [prism(belt(ORIGIN, HUB, eye, EYE), Z * THICKNESS) for eye in eyes]
nipple = rod(NIPPLE, Z * NIPPLE_Z, Vector(HUB / 2 + NIPPLE_REACH, 0, NIPPLE_Z))
lever = joined(hub, *arms, nipple)

# Windows
windows = []
for eye in eyes:
    inner = HUB / 2 + LAND + WINDOW / 2
    outer = eye.Length - EYE / 2 - LAND - WINDOW / 2
    if outer >= inner:
        along = unit(eye)
        outline = belt(along * inner - Z, WINDOW, along * outer - Z, WINDOW)
        windows.append(prism(outline, Z * (THICKNESS + 1)))

# Bore, keyway and set screw, drawn on +X and then turned
key_angle = OPENING / 2 + 180
key_floor = leg(BORE, KEY_WIDTH) / 2 + KEY_DEPTH
keyway = block((0, key_floor), (-KEY_WIDTH / 2, KEY_WIDTH / 2), (-1, HUB_HEIGHT + 1))
screw_z = (THICKNESS + HUB_HEIGHT) / 2
set_screw = rod(SET_SCREW, Vector(BORE / 2, 0, screw_z), Vector(HUB / 2 + 1, 0, screw_z))
nut_flat = block((HUB / 2 - NUT_FLAT, HUB / 2), (-HUB / 3, HUB / 3), (THICKNESS, HUB_HEIGHT + 1))
bore = rod(BORE, -Z, Z * (HUB_HEIGHT + 1))
seal = rod(BORE + 2 * SEAL, -Z, Z * SEAL_DEPTH)
keyed = [spun(tool, key_angle) for tool in (keyway, set_screw, nut_flat)]
seats = [rod(BUSH, eye - Z, eye + Z * (THICKNESS + 1)) for eye in eyes]
lever = without(lever, bore, seal, *keyed, *windows, *seats)

# Lubrication
grease = rod(GREASE, Z * NIPPLE_Z, Vector(HUB / 2 + NIPPLE_REACH + 1, 0, NIPPLE_Z))
oilways = []
for eye in eyes:
    middle = eye + Z * THICKNESS / 2
    oilways.append(rod(OIL, middle, middle + unit(eye) * (EYE / 2 + 1)))
lever = without(lever, grease, *oilways)
nipple_end = Vector(HUB / 2 + NIPPLE_REACH, 0, NIPPLE_Z)
end_rims = [edge for edge in circles_of(lever) if near((edge.Curve.Center - nipple_end).Length, 0)]
publish(doc, "Lever", lever.makeChamfer(BREAK, end_rims))

# Bushes
bush = turned(
    [
        (PIN / 2, 0),
        (BUSH / 2, 0),
        (BUSH / 2, THICKNESS),
        (COLLAR / 2, THICKNESS),
        (COLLAR / 2, THICKNESS + COLLAR_HEIGHT),
        (PIN / 2, THICKNESS + COLLAR_HEIGHT),
    ]
)
bush = bush.cut(block((-COLLAR, COLLAR_FLAT - COLLAR / 2), (-COLLAR, COLLAR), (0, HUB_HEIGHT)))
for name, eye, oilway in zip("AB", eyes, oilways, strict=True):
    fitted = placed(bush, App.Placement(eye, App.Rotation(Z, heading(eye))))
    publish(doc, f"Bush{name}", fitted.cut(oilway))

# Stop pin
flank_normal = -acos((HUB - EYE) / 2 / ARM_A)
stop = polar(STOP_RADIUS, flank_normal + acos((HUB + STOP) / 2 / STOP_RADIUS))
if (stop - eyes[0]).dot(polar(1, flank_normal + 90)) > 0:
    stop = crossing(eyes[0], (EYE + STOP) / 2, ORIGIN, STOP_RADIUS)
publish(doc, "Stop", rod(STOP, stop, stop + Z * THICKNESS))
doc.recompute()
