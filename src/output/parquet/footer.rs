//! The end of a file: its schema, and where each row group lies.

use std::io::{self, Seek, Write};

use polars_parquet_format::thrift::protocol::{
    TCompactOutputProtocol, TFieldIdentifier, TListIdentifier, TOutputProtocol, TType,
};
use polars_parquet_format::{
    self as format, ColumnOrder, ConvertedType, FieldRepetitionType, LogicalType, RowGroup, SchemaElement, thrift,
};
use tempfile::SpooledTempFile;

use crate::output::Column;
use crate::output::temporary::named;
use crate::value::Type;

/// The first bytes of a file, and the last.
pub(super) const MAGIC: &[u8] = b"PAR1";
/// More of the footer than this waits in a temporary file. It is that of about 15 GB of games for `moves`.
const MOST_HELD: usize = 4 << 20;

/// The fields of the format's `FileMetaData`, which cannot be written whole without all its row groups in memory.
#[derive(Clone, Copy)]
enum Field {
    Version = 1,
    Schema = 2,
    Rows = 3,
    RowGroups = 4,
    CreatedBy = 6,
    ColumnOrders = 7,
}

pub(super) struct Footer {
    /// One entry after the other, as they will be written.
    entries: SpooledTempFile,
    groups: usize,
    rows: i64,
}

pub(super) fn physical_type(kind: Type) -> format::Type {
    match kind {
        Type::Text => format::Type::BYTE_ARRAY,
        Type::Integer => format::Type::INT64,
        Type::Float => format::Type::DOUBLE,
        Type::Boolean => format::Type::BOOLEAN,
    }
}

fn schema(columns: &[Column]) -> Vec<SchemaElement> {
    let element = |name: &str| SchemaElement::new(None, None, None, name.into(), None, None, None, None, None, None);
    let root = SchemaElement { num_children: Some(columns.len() as i32), ..element("schema") };
    let leaves = columns.iter().map(|column| SchemaElement {
        type_: Some(physical_type(column.kind)),
        repetition_type: Some(FieldRepetitionType::OPTIONAL),
        converted_type: (column.kind == Type::Text).then_some(ConvertedType::UTF8),
        logical_type: (column.kind == Type::Text).then(|| LogicalType::STRING(Default::default())),
        ..element(&column.name)
    });
    std::iter::once(root).chain(leaves).collect()
}

impl Field {
    fn begin(self, kind: TType, out: &mut impl TOutputProtocol) -> thrift::Result<usize> {
        out.write_field_begin(&TFieldIdentifier { name: None, field_type: kind, id: Some(self as i16) })
    }

    fn begin_list(self, length: usize, out: &mut impl TOutputProtocol) -> thrift::Result<usize> {
        self.begin(TType::List, out)?;
        out.write_list_begin(&TListIdentifier::new(TType::Struct, length.try_into()?))
    }
}

impl Footer {
    pub fn new() -> Self {
        Self { entries: tempfile::spooled_tempfile(MOST_HELD), groups: 0, rows: 0 }
    }

    pub fn add(&mut self, group: &RowGroup) -> io::Result<()> {
        let mut entry = Vec::new();
        group.write_to_out_protocol(&mut TCompactOutputProtocol::new(&mut entry)).map_err(io::Error::other)?;
        self.groups += 1;
        self.rows += group.num_rows;
        self.entries.write_all(&entry).map_err(|error| named("a temporary file", &error))
    }

    pub fn write(mut self, columns: &[Column], out: &mut impl Write) -> io::Result<()> {
        let head = self.head(columns).map_err(io::Error::other)?;
        let tail = tail(columns).map_err(io::Error::other)?;
        let length = (head.len() + tail.len()) as u64 + self.entries.stream_position()?;
        let length = u32::try_from(length).map_err(|_| io::Error::other("the footer of Parquet is over 4 GB"))?;
        out.write_all(&head)?;
        self.entries.rewind()?;
        io::copy(&mut self.entries, out)?;
        out.write_all(&tail)?;
        out.write_all(&length.to_le_bytes())?;
        out.write_all(MAGIC)
    }

    /// What stands before the entries.
    fn head(&self, columns: &[Column]) -> thrift::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let out = &mut TCompactOutputProtocol::new(&mut bytes);
        Field::Version.begin(TType::I32, out)?;
        out.write_i32(1)?;
        Field::Schema.begin_list(1 + columns.len(), out)?;
        for element in schema(columns) {
            element.write_to_out_protocol(out)?;
        }
        Field::Rows.begin(TType::I64, out)?;
        out.write_i64(self.rows)?;
        Field::RowGroups.begin_list(self.groups, out)?;
        Ok(bytes)
    }
}

/// What stands after the entries.
fn tail(columns: &[Column]) -> thrift::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let out = &mut TCompactOutputProtocol::new(&mut bytes);
    // Thrift counts a field from the one before it, so that one is begun again and taken off.
    let repeated = Field::RowGroups.begin(TType::List, out)?;
    Field::CreatedBy.begin(TType::String, out)?;
    out.write_string(concat!("arbiter version ", env!("CARGO_PKG_VERSION")))?;
    Field::ColumnOrders.begin_list(columns.len(), out)?;
    for _ in columns {
        ColumnOrder::TYPEORDER(Default::default()).write_to_out_protocol(out)?;
    }
    out.write_field_stop()?;
    Ok(bytes.split_off(repeated))
}
