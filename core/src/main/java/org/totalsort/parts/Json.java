package org.totalsort.parts;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Limits;

/** A small JSON object of our own, such as a manifest. A missing or mistyped member is an IllegalArgumentException. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(16)
                    .maxStringLength(Limits.RECORD_BYTES)
                    .build())
            .build();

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
        try (JsonParser parser = FACTORY.createParser(text)) {
            parser.nextToken();
            return cast("the content", read(parser), Json.class);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage(), e);
        }
    }

    private static @Nullable Object read(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Json object = new Json();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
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
            case VALUE_STRING -> parser.getText();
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
        try (JsonGenerator generator = FACTORY.createGenerator(out)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .useDefaultPrettyPrinter()) {
            write(this, generator);
            generator.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(Object value, JsonGenerator generator) throws IOException {
        if (value instanceof Json object) {
            generator.writeStartObject();
            for (Map.Entry<String, Object> member : object.members.entrySet()) {
                generator.writeFieldName(member.getKey());
                write(member.getValue(), generator);
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> values) {
            generator.writeStartArray();
            for (Object element : values) {
                write(element, generator);
            }
            generator.writeEndArray();
        } else {
            generator.writeObject(
                    value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value);
        }
    }
}
