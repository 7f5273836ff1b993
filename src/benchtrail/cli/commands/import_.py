import benchtrail
from benchtrail.cli import arguments as a
from benchtrail.cli.commands.verify import report
from benchtrail.cli.tables import Format


def import_(bundle: a.BundleFile, key: a.Key = None, form: a.Form = Format.TABLE, as_json: a.Json = False) -> None:
    """Verify a bundle, and import its run into the store."""
    report(benchtrail.import_bundle(bundle, key=key), a.chosen(form, as_json), "Its run is in the store.")
