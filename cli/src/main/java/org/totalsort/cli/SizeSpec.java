package org.totalsort.cli;

import java.lang.management.ManagementFactory;

/** Reads {@code -S} as GNU sort does. */
final class SizeSpec {
    private static final String UNITS = "bKMGTPEZYRQ";

    private SizeSpec() {}

    static long parse(String value) {
        String spec = value.stripLeading();
        boolean suffixed = !spec.isEmpty() && !Character.isDigit(spec.charAt(spec.length() - 1));
        char suffix = suffixed ? spec.charAt(spec.length() - 1) : 'K';
        String digits = spec.substring(
                spec.startsWith("+") ? 1 : 0,
                Math.max(spec.length() - (suffixed ? 1 : 0), spec.startsWith("+") ? 1 : 0));
        int power = UNITS.indexOf("kmgt".indexOf(suffix) >= 0 ? Character.toUpperCase(suffix) : suffix);
        if (digits.isEmpty()
                || !digits.chars().allMatch(digit -> digit >= '0' && digit <= '9')
                || (power < 0 && suffix != '%')) {
            throw Main.usage("-S takes a size such as 512M, 8G or 50%, not '" + value + "'");
        }
        double unit = suffix == '%' ? physicalMemory() / 100.0 : Math.pow(1024, power);
        return (long) (Double.parseDouble(digits) * unit);
    }

    /** In a container, this is the container's limit. */
    private static long physicalMemory() {
        return ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                .getTotalMemorySize();
    }
}
