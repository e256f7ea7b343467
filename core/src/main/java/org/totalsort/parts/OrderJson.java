package org.totalsort.parts;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.totalsort.job.JobRules;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Notation;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;

/** An order as JSON, as a {@linkplain SchemaJson schema} has it. The names are part of the stored format. */
public final class OrderJson {
    private OrderJson() {}

    public static Json write(Order order) {
        return new Json()
                .put("format", write(order.format()))
                .put("keys", order.keys().stream().map(OrderJson::write).toList())
                .put("ties", order.ties())
                .put("reverse", order.reverse());
    }

    public static Order read(Json json) {
        return JobRules.checkReadable(new Order(
                readFormat(json.get("format", Json.class)),
                json.getList("keys", Json.class).stream()
                        .map(OrderJson::readKey)
                        .toList(),
                json.get("ties", Order.Ties.class),
                json.get("reverse", Boolean.class)));
    }

    private static Json write(Format format) {
        Json json = new Json();
        if (format instanceof Format.Lines lines) {
            return json.put("type", "lines")
                    .put("zeroTerminated", lines.zeroTerminated())
                    .put("separator", write(lines.separator()))
                    .put("headerLines", lines.headerLines())
                    .put("headerPrefix", lines.headerPrefix())
                    .put("anyBytes", lines.anyBytes() ? true : null);
        }
        if (format instanceof Format.Fixed fixed) {
            return json.put("type", "fixed").put("bytes", fixed.bytes());
        }
        if (format instanceof Format.Table table) {
            return write(
                    table.notation(),
                    json.put("type", table.csv() ? "csv" : "tsv").put("separator", write(table.separator())));
        }
        return format instanceof Format.JsonLines lines
                ? write(lines.notation(), json.put("type", "jsonl"))
                : json.put("type", "sequence");
    }

    private static Format readFormat(Json json) {
        String type = json.get("type", String.class);
        return switch (type) {
            case "lines" ->
                new Format.Lines(
                        json.get("zeroTerminated", Boolean.class),
                        readSeparator(json),
                        json.getInt("headerLines"),
                        json.find("headerPrefix", String.class),
                        json.has("anyBytes"));
            case "fixed" -> new Format.Fixed(json.getInt("bytes"));
            case "csv", "tsv" -> new Format.Table(type.equals("csv"), readSeparator(json), readNotation(json));
            case "jsonl" -> new Format.JsonLines(readNotation(json));
            case "sequence" -> new Format.Sequence();
            default -> throw new IllegalArgumentException("the format is unknown: " + type);
        };
    }

    private static @Nullable Integer write(@Nullable Byte separator) {
        return separator == null ? null : Byte.toUnsignedInt(separator);
    }

    private static @Nullable Byte readSeparator(Json json) {
        return json.has("separator") ? Byte.valueOf((byte) json.getInt("separator")) : null;
    }

    private static Json write(Notation notation, Json json) {
        return json.put("decimalMark", Objects.toString(notation.decimalMark(), null))
                .put("datePattern", notation.datePattern())
                .put("nullValues", notation.nullValues());
    }

    private static Notation readNotation(Json json) {
        String mark = json.find("decimalMark", String.class);
        return new Notation(
                mark == null ? null : Character.valueOf(mark.equals(",") ? ',' : '.'),
                json.find("datePattern", String.class),
                json.getList("nullValues", String.class));
    }

    private static Json write(Key key) {
        Json json = new Json();
        if (key.selector() instanceof Selector.Fields fields) {
            json.put("start", write(fields.start())).put("end", fields.end() == null ? null : write(fields.end()));
        } else if (key.selector() instanceof Selector.Bytes bytes) {
            json.put("offset", bytes.offset()).put("length", bytes.length());
        } else if (key.selector() instanceof Selector.Column column) {
            json.put("column", column.name());
        }
        return json.put("comparison", key.comparison())
                .put("filters", key.filters().stream().sorted().toList())
                .put("descending", key.descending());
    }

    private static Key readKey(Json json) {
        Selector selector;
        if (json.has("column")) {
            selector = new Selector.Column(json.get("column", String.class));
        } else if (json.has("offset")) {
            selector = new Selector.Bytes(json.getInt("offset"), json.getInt("length"));
        } else {
            selector = new Selector.Fields(
                    readPosition(json.get("start", Json.class)),
                    json.has("end") ? readPosition(json.get("end", Json.class)) : null);
        }
        return new Key(
                selector,
                json.get("comparison", Comparison.class),
                Set.copyOf(json.getList("filters", Key.Filter.class)),
                json.get("descending", Boolean.class));
    }

    private static Json write(Selector.Position position) {
        return new Json()
                .put("field", position.field())
                .put("character", position.character())
                .put("skipBlanks", position.skipBlanks());
    }

    private static Selector.Position readPosition(Json json) {
        return new Selector.Position(
                json.getInt("field"), json.getInt("character"), json.get("skipBlanks", Boolean.class));
    }
}
