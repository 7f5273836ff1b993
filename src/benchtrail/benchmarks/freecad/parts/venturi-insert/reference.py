import FreeCAD as App
from FreeCAD import Vector

PIPE_BORE = 30
THROAT = 13
INLET_ANGLE = 40
OUTLET_ANGLE = 16
WALL = 5
TAP_HOLE = 3

doc = App.newDocument("VenturiInsert")
calc = doc.addObject("Spreadsheet::Sheet", "Calc")


def cell(address, alias, formula):
    calc.set(address, formula)
    calc.setAlias(address, alias)


def on_axis(kind, name, start, length):
    solid = doc.addObject(kind, name)
    solid.Placement.Rotation = App.Rotation(Vector(0, 1, 0), 90)
    solid.setExpression("Placement.Base.x", start)
    solid.setExpression("Height", length)
    return solid


cell("B1", "pipe_radius", f"={PIPE_BORE} mm / 2")
cell("B2", "throat", f"={THROAT} mm")
cell("B3", "inlet_angle", f"={INLET_ANGLE} deg")
cell("B4", "outlet_angle", f"={OUTLET_ANGLE} deg")
cell("B5", "wall", f"={WALL} mm")
cell("B6", "drop", "=pipe_radius - throat / 2")
cell("B7", "inlet_length", "=drop / tan(inlet_angle / 2)")
cell("B8", "outlet_length", "=drop / tan(outlet_angle / 2)")

cell("B9", "total", "=inlet_length + throat + outlet_length")
barrel = on_axis("Part::Cylinder", "Barrel", "0 mm", "Calc.total")
barrel.setExpression("Radius", "Calc.pipe_radius + Calc.wall")

collar = on_axis("Part::Cylinder", "Collar", "0 mm", "4 mm")
collar.setExpression("Radius", "Barrel.Radius + 6 mm")

outside = doc.addObject("Part::MultiFuse", "Outside")
outside.Shapes = [barrel, collar]

inlet = on_axis("Part::Cone", "Inlet", "0 mm", "Calc.inlet_length")
inlet.setExpression("Radius1", "Calc.pipe_radius")
inlet.setExpression("Radius2", "Calc.throat / 2")

throat = on_axis("Part::Cylinder", "Throat", "Calc.inlet_length", "Calc.throat")
throat.setExpression("Radius", "Calc.throat / 2")

outlet = on_axis("Part::Cone", "Outlet", "Calc.inlet_length + Calc.throat", "Calc.outlet_length")
outlet.setExpression("Radius1", "Calc.throat / 2")
outlet.setExpression("Radius2", "Calc.pipe_radius")

cell("B10", "tap_hole", f"={TAP_HOLE} mm")
tap = doc.addObject("Part::Cylinder", "PressureTap")
tap.setExpression("Radius", "Calc.tap_hole / 2")
tap.setExpression("Height", "Collar.Radius")
tap.setExpression("Placement.Base.x", "Calc.inlet_length + Calc.throat / 2")

passage = doc.addObject("Part::MultiFuse", "Passage")
passage.Shapes = [inlet, throat, outlet, tap]

venturi = doc.addObject("Part::Cut", "Venturi")
venturi.Base = outside
venturi.Tool = passage

doc.recompute()
