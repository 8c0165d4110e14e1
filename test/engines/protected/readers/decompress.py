"""What a file holds once it is decompressed, for a search through its bytes."""

import base64
import io

import fastavro
import pyarrow.parquet
from calls import serve


def parquet(data):
    file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
    # A dictionary can hold values that no row uses.
    table = pyarrow.parquet.read_table(io.BytesIO(data), read_dictionary=file.schema_arrow.names)
    chunks = [chunk for column in table.columns for chunk in column.chunks]
    return repr([getattr(chunk, "dictionary", chunk).to_pylist() for chunk in chunks]).encode()


def avro(data):
    return b"".join(block.bytes_.getvalue() for block in fastavro.block_reader(io.BytesIO(data)))


def decompress(encoded):
    data = base64.b64decode(encoded)
    if data.startswith(b"PAR1"):
        data = parquet(data)
    elif data.startswith(b"Obj\x01"):
        data = avro(data)
    else:
        # Anything but text fails here, since it could hide a value from the search.
        data.decode()
    return base64.b64encode(data).decode()


serve(decompress)
