"""The atheris target for game files. The input is a file in any format that `halma.read_records` takes."""

import sys
import warnings

import atheris

with atheris.instrument_imports(include=["halma"]):
    import halma.records


def test(content: bytes) -> None:
    for variant in (None, "halma-8x8"):
        try:
            records = list(halma.read_records(content, variant))
        except halma.FileError as error:  # a refusal, which has to be one line
            if not str(error).isprintable():
                raise
            continue
        text = "".join(map(halma.dumps, records))
        assert list(halma.read_records(text.encode())) == records, "records read back"
        return


if __name__ == "__main__":
    warnings.simplefilter("ignore", halma.records.AssumptionWarning)
    atheris.Setup(sys.argv, test)
    atheris.Fuzz()
