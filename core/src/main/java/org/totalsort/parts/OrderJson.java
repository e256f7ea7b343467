package org.totalsort.parts;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.totalsort.job.JobRules;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Header;
import org.totalsort.model.Key;
import org.totalsort.model.Notation;
import org.totalsort.model.Order;
import org.totalsort.model.Preset;
import org.totalsort.model.Selector;

/** An order as JSON, as a {@linkplain SchemaJson schema} has it. The names are part of the stored format. */
public final class OrderJson {
    private OrderJson() {}

    public static Json write(Order order) {
        return new Json()
                .put("format", write(order.format()))
                .put("keys", order.keys().stream().map(OrderJson::write).toList())
                .put("ties", order.ties())
                .put("reverse", order.reverse())
                .put("groupKeys", order.groupKeys() == 0 ? null : order.groupKeys())
                .put("locale", order.locale() == null ? null : order.locale().toLanguageTag());
    }

    public static Order read(Json json) {
        return JobRules.checkReadable(new Order(
                readFormat(json.get("format", Json.class)),
                json.getList("keys", Json.class).stream()
                        .map(OrderJson::readKey)
                        .toList(),
                json.get("ties", Order.Ties.class),
                json.get("reverse", Boolean.class),
                json.has("locale") ? Locale.forLanguageTag(json.get("locale", String.class)) : null,
                json.has("groupKeys") ? json.getInt("groupKeys") : 0));
    }

    private static Json write(Format format) {
        Json json = new Json();
        if (format instanceof Format.Lines lines) {
            json.put("type", "lines")
                    .put("zeroTerminated", lines.zeroTerminated())
                    .put("separator", write(lines.separator()))
                    .put("recordStart", lines.recordStart())
                    .put("preset", lines.preset())
                    .put("anyBytes", lines.anyBytes() ? true : null);
        } else if (format instanceof Format.Table table) {
            json.put("type", table.csv() ? "csv" : "tsv")
                    .put("separator", write(table.separator()))
                    .put("escape", write(table.escape()));
        } else if (format instanceof Format.Fixed fixed) {
            json.put("type", "fixed").put("bytes", fixed.bytes());
        } else {
            json.put("type", format instanceof Format.JsonLines ? "jsonl" : "sequence");
        }
        return format instanceof Format.Text ? write(format.conventions(), json) : json;
    }

    private static Format readFormat(Json json) {
        String type = json.get("type", String.class);
        return switch (type) {
            case "lines" ->
                new Format.Lines(
                        json.get("zeroTerminated", Boolean.class),
                        readByte(json, "separator"),
                        json.has("anyBytes"),
                        readConventions(json),
                        json.find("recordStart", String.class),
                        json.find("preset", Preset.class));
            case "fixed" -> new Format.Fixed(json.getInt("bytes"));
            case "csv", "tsv" ->
                new Format.Table(
                        type.equals("csv"),
                        readByte(json, "separator"),
                        readByte(json, "escape"),
                        readConventions(json));
            case "jsonl" -> new Format.JsonLines(readConventions(json));
            case "sequence" -> new Format.Sequence();
            default -> throw new IllegalArgumentException("the format is unknown: " + type);
        };
    }

    static @Nullable Integer write(@Nullable Byte value) {
        return value == null ? null : Byte.toUnsignedInt(value);
    }

    static @Nullable Byte readByte(Json json, String name) {
        return json.has(name) ? Byte.valueOf((byte) json.getInt(name)) : null;
    }

    private static Json write(Format.Conventions conventions, Json json) {
        Notation notation = conventions.notation();
        return json.put("headerLines", conventions.header().lines())
                .put("headerPrefixes", conventions.header().prefixes())
                .put("noHeader", conventions.header().named() ? null : true)
                .put("encoding", Objects.toString(conventions.encoding(), null))
                .put("decimalMark", Objects.toString(notation.decimalMark(), null))
                .put("datePattern", notation.datePattern())
                .put("nullValues", notation.nullValues())
                .put("currency", notation.currency());
    }

    private static Format.Conventions readConventions(Json json) {
        String mark = json.find("decimalMark", String.class);
        return new Format.Conventions(
                new Header(
                        json.has("headerLines") ? json.getInt("headerLines") : 0,
                        json.getList("headerPrefixes", String.class),
                        !json.has("noHeader")),
                new Notation(
                        mark == null ? null : Character.valueOf(mark.equals(",") ? ',' : '.'),
                        json.find("datePattern", String.class),
                        json.has("nullValues") ? json.getList("nullValues", String.class) : List.of(),
                        json.find("currency", String.class)),
                json.has("encoding") ? Charset.forName(json.get("encoding", String.class)) : null);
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
                .put("descending", key.descending())
                .put("listed", key.listed().isEmpty() ? null : key.listed());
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
                json.get("descending", Boolean.class),
                json.has("listed") ? json.getList("listed", String.class) : List.of());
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
