import FreeCAD as App

DIAMETER = 44
GRIP_HEIGHT = 14
FLUTE_COUNT = 6
FLUTE_RADIUS = 6
STEM_HEIGHT = 10
NUT_FLATS = 10
BOLT_HOLE = 5.5

doc = App.newDocument("FlutedKnob")
body = doc.addObject("PartDesign::Body", "Knob")

sheet = doc.addObject("Spreadsheet::Sheet", "Spec")
values = {
    "diameter": DIAMETER,
    "grip_height": GRIP_HEIGHT,
    "flutes": FLUTE_COUNT,
    "flute_radius": FLUTE_RADIUS,
    "stem_height": STEM_HEIGHT,
    "nut_flats": NUT_FLATS,
    "bolt_hole": BOLT_HOLE,
}
for index, (alias, number) in enumerate(values.items()):
    address = f"B{index + 1}"
    sheet.set(address, str(number))
    sheet.setAlias(address, alias)

grip = body.newObject("PartDesign::AdditiveCylinder", "Grip")
grip.setExpression("Radius", "Spec.diameter / 2")
grip.setExpression("Height", "Spec.grip_height")
grip.setExpression("Placement.Base.z", "Spec.stem_height")

stem = body.newObject("PartDesign::AdditiveCone", "Stem")
stem.Radius1 = 8
stem.Radius2 = 11
stem.setExpression("Height", "Spec.stem_height")

flute = body.newObject("PartDesign::SubtractiveCylinder", "Flute")
flute.setExpression("Radius", "Spec.flute_radius")
flute.setExpression("Placement.Base.x", "Spec.diameter / 2 + Spec.flute_radius - 3.5")
sheet.set("D1", "=stem_height + grip_height")
sheet.setAlias("D1", "top")
flute.setExpression("Height", "Spec.top")

flutes = doc.addObject("PartDesign::PolarPattern", "Flutes")
flutes.Originals = [flute]
flutes.Axis = (doc.Z_Axis, [""])
flutes.Angle = 360
flutes.setExpression("Occurrences", "Spec.flutes")
body.addObject(flutes)

bolt = body.newObject("PartDesign::SubtractiveCylinder", "BoltHole")
bolt.setExpression("Radius", "Spec.bolt_hole / 2")
bolt.setExpression("Height", "Spec.stem_height + Spec.grip_height")

nut = body.newObject("PartDesign::SubtractivePrism", "NutTrap")
nut.Polygon = 6
nut.Height = 5
nut.setExpression("Circumradius", "Spec.nut_flats / 2 / cos(30 deg)")
nut.setExpression("Placement.Base.z", "Flute.Height - 5 mm")

doc.recompute()
