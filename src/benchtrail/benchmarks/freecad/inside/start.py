"""What freecadcmd is given. When a script raises, freecadcmd runs it again and exits 0, so this never returns."""

import os
import sys
import traceback
from importlib import import_module

try:
    sys.path.insert(0, "/in")
    import_module(f"inside.{os.environ['MODULE']}").main()
except BaseException:
    os.write(2, traceback.format_exc().encode())
    os._exit(1)
os._exit(0)
