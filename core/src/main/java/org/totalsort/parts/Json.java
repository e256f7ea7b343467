package org.totalsort.parts;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Limits;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** A small JSON object of our own, such as a manifest. A missing or mistyped member is an IllegalArgumentException. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(16)
                    .maxStringLength(Limits.RECORD_BYTES)
                    .build())
            .build();

    private static final ObjectWriteContext INDENTED = new ObjectWriteContext.Base() {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            return new DefaultPrettyPrinter();
        }
    };

    private final Map<String, Object> members = new LinkedHashMap<>();

    /** Adds a string, number, boolean, enum, list or object. Null adds nothing. */
    public Json put(String name, @Nullable Object value) {
        if (value != null) {
            members.put(name, value);
        }
        return this;
    }

    public boolean has(String name) {
        return members.containsKey(name);
    }

    public <T> T get(String name, Class<T> type) {
        return cast(name, members.get(name), type);
    }

    public <T> @Nullable T find(String name, Class<T> type) {
        return has(name) ? get(name, type) : null;
    }

    public int getInt(String name) {
        long value = get(name, Long.class);
        return cast(name, value == (int) value ? Integer.valueOf((int) value) : null, Integer.class);
    }

    public <T> List<T> getList(String name, Class<T> type) {
        List<?> values = get(name, List.class);
        return values.stream().map(value -> cast(name, value, type)).toList();
    }

    private static <T> T cast(String name, @Nullable Object value, Class<T> type) {
        if (type.isEnum() && value instanceof String text) {
            for (T constant : type.getEnumConstants()) {
                if (constant.toString().equalsIgnoreCase(text)) {
                    return constant;
                }
            }
        }
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException("\"" + name + "\" is missing or wrong");
        }
        return type.cast(value);
    }

    public static Json parse(byte[] text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            parser.nextToken();
            return cast("the content", read(parser), Json.class);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    private static @Nullable Object read(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Json object = new Json();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                object.put(name, read(parser));
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> values = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                values.add(read(parser));
            }
            return values;
        }
        return switch (token == null ? JsonToken.VALUE_NULL : token) {
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT -> parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    /** Indented, in ASCII, with a final line end. */
    @Override
    public String toString() {
        return new String(toBytes(), US_ASCII);
    }

    public byte[] toBytes() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        writeTo(text);
        return text.toByteArray();
    }

    /** Writes {@link #toString} to a stream whose failures are unchecked, and leaves it open. */
    public void writeTo(OutputStream out) {
        try (JsonGenerator generator = FACTORY.createGenerator(INDENTED, out)) {
            write(this, generator);
            generator.writeRaw('\n');
        }
    }

    private static void write(Object value, JsonGenerator generator) {
        if (value instanceof Json object) {
            generator.writeStartObject();
            for (Map.Entry<String, Object> member : object.members.entrySet()) {
                generator.writeName(member.getKey());
                write(member.getValue(), generator);
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> values) {
            generator.writeStartArray();
            for (Object element : values) {
                write(element, generator);
            }
            generator.writeEndArray();
        } else if (value instanceof Number || value instanceof Boolean) {
            generator.writeRawValue(value.toString());
        } else {
            generator.writeString(
                    value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : (String) value);
        }
    }
}
