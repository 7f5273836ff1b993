import FreeCAD as App

HOLE = 13
OUTER_DIAMETER = 36
SPHERE_RADIUS = 40
EDGE_THICKNESS = 2
SEAT_THICKNESS = 9
GAP = 4

doc = App.newDocument("SphericalWashers")
sheet = doc.addObject("Spreadsheet::Sheet", "Washer")


def put(cell, alias, formula):
    sheet.set(cell, formula)
    sheet.setAlias(cell, alias)


def primitive(kind, name, z, **sizes):
    solid = doc.addObject(f"Part::{kind}", name)
    solid.setExpression("Placement.Base.z", z)
    for size, expression in sizes.items():
        solid.setExpression(size, expression)
    return solid


def cut(name, base, tool):
    result = doc.addObject("Part::Cut", name)
    result.Base = base
    result.Tool = tool
    return result


put("A1", "hole", f"={HOLE} mm")
put("A2", "outer", f"={OUTER_DIAMETER} mm")
put("A3", "sphere", f"={SPHERE_RADIUS} mm")
put("A4", "edge", f"={EDGE_THICKNESS} mm")
put("A5", "seat", f"={SEAT_THICKNESS} mm")
put("A6", "gap", f"={GAP} mm")
put("B1", "rise", "=sqrt(sphere ^ 2 - (outer / 2) ^ 2)")
put("B2", "dish_centre", "=seat + rise")
put("B3", "dome_centre", "=dish_centre + gap")

disc = primitive("Cylinder", "SeatBlank", "0 mm", Radius="Washer.outer / 2 + 2 mm", Height="Washer.seat")
dish = primitive("Sphere", "Dish", "Washer.dish_centre", Radius="Washer.sphere")
clearance = primitive("Cylinder", "SeatHole", "0 mm", Radius="Washer.hole / 2 + 1.5 mm", Height="Washer.seat")
cut("Seat", cut("DishedSeat", disc, dish), clearance)

put("B4", "top", "=seat + gap + edge")
slug = primitive("Cylinder", "WasherBlank", "0 mm", Radius="Washer.outer / 2", Height="Washer.top")
dome = primitive("Sphere", "Dome", "Washer.dome_centre", Radius="Washer.sphere")
domed = doc.addObject("Part::Common", "DomedWasher")
domed.Base = slug
domed.Tool = dome
bolt = primitive("Cylinder", "BoltHole", "0 mm", Radius="Washer.hole / 2", Height="Washer.dome_centre")
cut("ConvexWasher", domed, bolt)

doc.recompute()
