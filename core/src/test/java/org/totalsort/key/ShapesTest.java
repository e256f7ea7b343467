package org.totalsort.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.Notation;

/** A value that is read by the shape of an earlier one gets the key that it would get alone. */
class ShapesTest {
    private static byte[] encode(KeyEncoder encoder, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        Buffer key = new Buffer();
        encoder.encode(Buffer.of(bytes).array(), 0, bytes.length, key);
        return key.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                "d MMM yyyy H:mm:ss.SSS xx",
                "EEEE, MMMM d, yyyy 'at' h:mm:ss.SSS\u202fa xxx",
                "dd/MMM/yyyy:HH:mm:ss.SSS xx",
                "yyyyMMdd'T'HHmmss.SSSxx"
            })
    void datesAreTheInstantsThatJavaWrote(String pattern) {
        KeyEncoder encoder = new DateEncoder(ValueNotation.NONE, null);
        DateTimeFormatter spelling = DateTimeFormatter.ofPattern(pattern, Locale.US);
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            Instant instant = Instant.ofEpochMilli(random.nextLong(-2_000_000_000_000L, 4_000_000_000_000L));
            String text = spelling.format(instant.atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-48, 49) * 900)));

            assertThat(encode(encoder, text))
                    .as(text)
                    .isEqualTo(encode(
                            new DateEncoder(
                                    ValueNotation.of(Notation.INFERRED.withDatePattern("uuuu-MM-dd'T'HH:mm:ss.SSSX")),
                                    null),
                            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX")
                                    .format(instant.atOffset(ZoneOffset.UTC))));
        }
    }

    @Test
    void groupedNumbersAreThePlainOnes() {
        KeyEncoder grouped = new NumberEncoder(ValueNotation.NONE.with(ValueNotation.DecimalMark.COMMA));
        KeyEncoder plain = new NumberEncoder(ValueNotation.NONE.with(ValueNotation.DecimalMark.POINT));
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(5));
            String text = String.format(Locale.GERMANY, "%,." + number.scale() + "f", number);

            assertThat(encode(grouped, text)).as(text).isEqualTo(encode(plain, number.toPlainString()));
        }
        assertThatThrownBy(() -> encode(grouped, "0.123")).isInstanceOf(BadValueException.class);
    }
}
