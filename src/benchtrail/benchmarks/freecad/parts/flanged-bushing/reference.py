import FreeCAD as App
from FreeCAD import Vector

BORE = 16
WALL = 3
LENGTH = 28
FLANGE_THICKNESS = 4
FLANGE_OVERHANG = 7
OIL_HOLE = 3

doc = App.newDocument("FlangedBushing")

sheet = doc.addObject("Spreadsheet::Sheet", "Dims")
cells = {
    "bore": f"={BORE} mm",
    "wall": f"={WALL} mm",
    "length": f"={LENGTH} mm",
    "flange_thickness": f"={FLANGE_THICKNESS} mm",
    "overhang": f"={FLANGE_OVERHANG} mm",
    "oil_hole": f"={OIL_HOLE} mm",
    "outside": "=bore + 2 * wall",
    "oil_height": "=(flange_thickness + length) / 2",
}
for row, (alias, content) in enumerate(cells.items(), start=1):
    sheet.set(f"A{row}", alias)
    sheet.set(f"B{row}", content)
    sheet.setAlias(f"B{row}", alias)

flange = doc.addObject("Part::Cylinder", "Flange")
flange.setExpression("Radius", "Dims.outside / 2 + Dims.overhang")
flange.setExpression("Height", "Dims.flange_thickness")

sleeve = doc.addObject("Part::Cylinder", "Sleeve")
sleeve.setExpression("Radius", "Dims.outside / 2")
sleeve.setExpression("Height", "Dims.length - 1 mm")

lead_in = doc.addObject("Part::Cone", "LeadIn")
lead_in.Height = 1
lead_in.setExpression("Radius1", "Dims.outside / 2")
lead_in.setExpression("Radius2", "Dims.outside / 2 - 1 mm")
lead_in.setExpression("Placement.Base.z", "Sleeve.Height")

blank = doc.addObject("Part::MultiFuse", "Blank")
blank.Shapes = [flange, sleeve, lead_in]

bore = doc.addObject("Part::Cylinder", "Bore")
bore.setExpression("Radius", "Dims.bore / 2")
bore.setExpression("Height", "Dims.length")

oil_groove = doc.addObject("Part::Cylinder", "OilGroove")
oil_groove.Height = 6
oil_groove.setExpression("Radius", "Dims.bore / 2 + 0.8 mm")
oil_groove.setExpression("Placement.Base.z", "Dims.oil_height - 3 mm")

oil_hole = doc.addObject("Part::Cylinder", "OilHole")
oil_hole.Placement.Rotation = App.Rotation(Vector(1, 0, 0), -90)
oil_hole.setExpression("Radius", "Dims.oil_hole / 2")
oil_hole.setExpression("Height", "Dims.outside")
oil_hole.setExpression("Placement.Base.z", "Dims.oil_height")

cutters = doc.addObject("Part::MultiFuse", "Cutters")
cutters.Shapes = [bore, oil_groove, oil_hole]

bushing = doc.addObject("Part::Cut", "Bushing")
bushing.Base = blank
bushing.Tool = cutters
bushing.Refine = True

doc.recompute()
