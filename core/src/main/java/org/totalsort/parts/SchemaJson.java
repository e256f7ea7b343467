package org.totalsort.parts;

import java.util.List;
import org.totalsort.format.Column;
import org.totalsort.format.Dialect;
import org.totalsort.format.Schema;
import org.totalsort.format.Syntax;
import org.totalsort.key.DateStyle;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.RawText;

/** A schema as members of a JSON object, for manifests, partition files and tasks. The names are part of the format. */
public final class SchemaJson {
    private SchemaJson() {}

    public static Json put(Schema schema, Json json) {
        json.put("order", OrderJson.write(schema.order())).put("header", RawText.decode(schema.header()));
        if (schema.hasColumns()) {
            json.put("dialect", schema.dialect() instanceof Dialect.Plain ? null : write(schema.dialect()))
                    .put(
                            "columns",
                            schema.columns().stream().map(SchemaJson::write).toList());
        }
        return json;
    }

    public static Schema read(Json json) {
        Order order = OrderJson.read(json.get("order", Json.class));
        byte[] header = RawText.encode(json.get("header", String.class));
        StoredFile.require(!order.format().isOpaque(), "its records have no schema");
        boolean typed = order.keys().stream().anyMatch(Key::isTyped);
        List<Column> columns = typed
                ? json.getList("columns", Json.class).stream()
                        .map(SchemaJson::readColumn)
                        .toList()
                : List.of();
        StoredFile.require(!typed || columns.size() == order.keys().size(), "its columns are not its keys");
        if (order.format() instanceof Format.Lines || order.format() instanceof Format.Fixed) {
            return Schema.ofPlain(order, columns, header);
        }
        Dialect dialect = readDialect(json.get("dialect", Json.class), order.format());
        if (dialect instanceof Dialect.Table table) {
            StoredFile.require(
                    columns.stream().allMatch(column -> column.position() >= 0 && column.position() < table.width()),
                    "a column lies outside the table");
        }
        return new Schema(order, dialect, columns, header);
    }

    private static Json write(Dialect dialect) {
        Json json = new Json().put("crlf", dialect.crlf());
        if (dialect instanceof Dialect.Table table) {
            json.put("quoting", table.syntax().quoting())
                    .put("padded", table.syntax().padded())
                    .put("separator", Byte.toUnsignedInt(table.syntax().separator()))
                    .put("terminator", Byte.toUnsignedInt(table.syntax().terminator()))
                    .put("escape", OrderJson.write(table.syntax().escape()))
                    .put("width", table.width())
                    .put("namesAt", table.namesAt() < 0 ? null : table.namesAt())
                    .put("rowNames", table.rowNames() ? true : null)
                    .put("quotesAreData", table.quotesAreData());
        }
        return json;
    }

    private static Dialect readDialect(Json json, Format format) {
        boolean crlf = json.get("crlf", Boolean.class);
        if (format instanceof Format.JsonLines) {
            return new Dialect.JsonLines(crlf);
        }
        Syntax syntax = new Syntax(
                json.get("quoting", Boolean.class),
                json.get("padded", Boolean.class),
                (byte) json.getInt("separator"),
                (byte) json.getInt("terminator"),
                OrderJson.readByte(json, "escape"));
        StoredFile.require(syntax.terminator() == '\n' || syntax.terminator() == '\r', "its rows have no line end");
        return new Dialect.Table(
                syntax,
                json.getInt("width"),
                json.get("quotesAreData", Boolean.class),
                crlf,
                json.has("namesAt") ? json.getInt("namesAt") : -1,
                json.has("rowNames"));
    }

    private static Json write(Column column) {
        return new Json()
                .put("position", column.position() == Column.BY_PATH ? null : column.position())
                .put("decimalMark", column.notation().decimalMark())
                .put("unit", column.notation().unit())
                .put("dateStyle", column.notation().dateStyle())
                .put("datePattern", column.notation().datePattern())
                .put("coarse", column.notation().coarse() ? true : null)
                .put("nullValues", column.notation().nullValues());
    }

    private static Column readColumn(Json json) {
        return new Column(
                json.has("position") ? json.getInt("position") : Column.BY_PATH,
                new ValueNotation(
                        json.get("decimalMark", ValueNotation.DecimalMark.class),
                        json.get("unit", String.class),
                        json.get("dateStyle", DateStyle.class),
                        json.find("datePattern", String.class),
                        json.getList("nullValues", String.class),
                        json.has("coarse")));
    }
}
