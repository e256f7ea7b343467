package org.totalsort.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.totalsort.Engine;
import org.totalsort.SortedData;
import org.totalsort.model.Format;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Query;
import org.totalsort.model.Verdict;

/** The commands that look at {@link SortedData}: verify, lookup and inspect. */
final class QueryCommand {
    private static final int MOST_PROBLEMS_SHOWN = 20;

    private final Arguments arguments;
    private final Console console;
    private final Map<String, SortedData> opened = new HashMap<>();

    QueryCommand(Arguments arguments, Console console) {
        this.arguments = arguments;
        this.console = console;
    }

    /** A manifest gives the order, unless {@code byOptions} says that only the options do. */
    SortedData open(String name, boolean byOptions) {
        SortedData data = open(name);
        if (data.manifest().isPresent() && !byOptions) {
            OrderOptions.requireAlike(arguments, data.manifest().get().order());
            return data;
        }
        List<String> names = new ArrayList<>(arguments.all(Flag.AGAINST));
        names.add(name);
        return data.inOrder(OrderOptions.parse(arguments, () -> formatsOf(names)));
    }

    private SortedData open(String name) {
        Engine engine = Objects.requireNonNullElse(console.engine(arguments), Engine.EMBEDDED);
        return opened.computeIfAbsent(
                name, absent -> SortedData.open(console.input(name), engine, arguments.clusterOptions()));
    }

    /** The formats that names tell, by their suffix or, for a directory, by what is in it. */
    List<Format> formatsOf(List<String> names) {
        return names.stream().flatMap(name -> open(name).format().stream()).toList();
    }

    /** The order of the first of these that has a manifest. Counts are not in the order of their records. */
    Optional<Order> storedOrder(List<String> names) {
        return names.stream()
                .filter(name -> !name.equals("-"))
                .flatMap(name -> open(name).manifest().stream())
                .filter(manifest -> !manifest.counted())
                .map(Manifest::order)
                .findFirst();
    }

    private SortedData openOperand() {
        if (arguments.operands().size() != 1) {
            throw Main.usage("name one file or directory; see --help");
        }
        return open(arguments.operands().get(0), false);
    }

    int verify() {
        SortedData data = openOperand();
        Verdict verdict = arguments.has(Flag.AGAINST)
                ? data.verifyAgainst(console.inputs(arguments.all(Flag.AGAINST)))
                : data.verify();
        console.print("records: " + verdict.records() + "\nchecksum: "
                + verdict.checksum().toString(16) + "\n");
        verdict.problems().stream().limit(MOST_PROBLEMS_SHOWN).forEach(console::complain);
        if (verdict.problems().size() > MOST_PROBLEMS_SHOWN) {
            console.complain("and " + (verdict.problems().size() - MOST_PROBLEMS_SHOWN) + " more");
        }
        return verdict.isGood() ? Main.DONE : Main.NEGATIVE;
    }

    int lookup() {
        arguments.exclude(Flag.LOOKUP_KEY, Flag.PREFIX, Flag.FROM, Flag.TO);
        arguments.exclude(Flag.PREFIX, Flag.FROM, Flag.TO);
        arguments.exclude(Flag.KEYS, Flag.LOOKUP_KEY, Flag.PREFIX, Flag.FROM, Flag.TO);
        if (arguments.has(Flag.KEYS)) {
            return lookUpEach(arguments.required(Flag.KEYS));
        }
        Query query;
        if (arguments.has(Flag.LOOKUP_KEY)) {
            query = new Query.Equal(arguments.required(Flag.LOOKUP_KEY));
        } else if (arguments.has(Flag.PREFIX)) {
            query = new Query.Prefix(arguments.required(Flag.PREFIX));
        } else if (arguments.has(Flag.FROM) || arguments.has(Flag.TO)) {
            query = new Query.Range(arguments.one(Flag.FROM), arguments.one(Flag.TO));
        } else {
            throw Main.usage("lookup needs --key, --keys, --prefix, --from or --to");
        }
        return openOperand().lookup(query, console.output(null)) > 0 ? Main.DONE : Main.NEGATIVE;
    }

    private int lookUpEach(String list) {
        if (list.equals("-") && arguments.operands().contains("-")) {
            throw Main.usage("the keys and the records cannot both come from standard input");
        }
        SortedData data = openOperand();
        try (Stream<String> keys = ListFile.lines(console.input(list))) {
            return data.lookup(keys.map(Query.Equal::new).iterator(), console.output(null)) > 0
                    ? Main.DONE
                    : Main.NEGATIVE;
        }
    }

    int inspect() {
        SortedData data = openOperand();
        console.print(arguments.has(Flag.JSON) ? data.describeAsJson() : new Chart(data, console.width()).draw());
        return Main.DONE;
    }
}
