// Java expressions that between them call every model of the JDK. `a()` and `b()` are longs, `i()` and `j()` ints, `k()`
// is from 0 to 4, `x()` and `y()` are BigDecimals, `s()` and `t()` texts of six characters, and `d()` is nearly a date.

const lines = (text: string): string[] => text.trim().split('\n');
const forEach = (words: string, make: (word: string) => string): string[] => words.split(' ').map(make);

const PRIMITIVES = lines(`
list(a() + b(), a() - b(), a() * b(), -a(), i() + j(), i() - j(), i() * j(), -i(), (int) a(), (short) i(), (byte) i(), (int) (char) i())
list(a() / b(), a() % b(), i() / 7, i() % 7, i() / j(), i() % j(), a() / -100, a() % 1000)
list(i() << k(), i() << 28, i() >> 4, i() >>> 4, a() << 40, a() >> 9, a() >>> 9, i() & 0xf0f, i() & ~0xff, i() | 0x30, i() ^ 0x55, c() ^ t().charAt(0), c() & t().charAt(1), (k() << 4) | k())
list(a() < b(), a() >= b(), i() == j(), Long.compare(a(), b()), Integer.compare(i(), j()), Character.compare(c(), 'M'), Long.signum(a()), Integer.signum(i()))
{ int n = 0; for (char c : s().toCharArray()) if (c >= 'A' && c <= 'Z' || c == ' ') n += c == ' ' ? 2 : 1; return n; }
{ String s = s(); int end = 6; while (end > 0 && s.charAt(end - 1) == ' ') end--; return s.substring(0, end) + " ".repeat(8 - end) + "|" + s.substring(0, end).equals("A") + s.substring(0, end).length(); }
{ String s = s(); for (int at = 6; at > 0; at--) if (s.charAt(at - 1) != ' ') return s.substring(0, at); return ""; }
{ switch (c()) { case 'A': case 'B': return 1; case ' ': return 2; case 'z': return 3; default: return 4; } }
{ switch (s().substring(0, 2)) { case "AB": return 1; case "  ": return 2; default: return k() == 1 ? 3 : switch (Kind.values()[k() % 3]) { case ONE -> 5; default -> 6; }; } }
{ long[][] m = new long[2][k() + 1]; m[1][k()] += a(); long was = m[1][k()]++; int[] days = {31, 28, 30}; return list(was, m[1][k()], m[0].length, days[k()]); }
{ byte[] b = {(byte) i(), (byte) 0x9c}; b[1] ^= k(); return list(b[0], b[0] & 0xff, b[0] >> 4 & 15, b[1], new boolean[] {k() > 1}[0]); }
{ int n = 0; try { try { n = 10 / (k() - 1); } finally { n += 100; } } catch (ArithmeticException e) { n += 1000; } return n; }
{ Object o = k() > 1 ? s() : (Object) i(); return list(o instanceof String, o instanceof Number, o instanceof Comparable, (String) o); }
list(new Pair(s(), i()), new Pair(s(), i()).equals(new Pair(t(), i())), new Pair(s(), k()).hashCode(), new Pair(s(), 1).twice(), new Pair(s(), 1).getClass().equals(Pair.class))
list(Kind.valueOf(k() > 0 ? "TWO" : s()), Kind.ONE.name(), Kind.values()[k() % 3].ordinal(), Kind.TWO.compareTo(Kind.ONE), new Object().equals(null), Integer.valueOf(k()) == Integer.valueOf(2))
{ try { throw new Failure(s(), new IllegalStateException(new IOException("x"))); } catch (RuntimeException e) { e.addSuppressed(new Error()); String unused = e + "" + e.getClass().getName(); assert k() < 0; return e.getMessage() + e.getCause().getCause().getMessage(); } }
{ double h = 2.5; float f = 5; return list((int) (h * 4 + f), (long) (7.9 / h), h > 2.0, f % 3 < 1, (long) Math.pow(10, k()), (int) Math.abs(-h), (int) Math.floor(h), (int) Math.ceil(h), Math.round(h), Double.valueOf(h).intValue(), (int) new BigDecimal("1.25").doubleValue()); }
list(Month.values()[k()], DayOfWeek.values()[k()], RoundingMode.values()[k()])
list(Math.abs(a()), Math.abs(i()), Math.max(a(), b()), Math.min(i(), j()), Math.max(c(), 'A'), Math.floorDiv(a(), b()), Math.floorMod(a(), b()), Math.floorMod(i(), 7), Integer.sum(i(), j()))
list(Math.addExact(i(), j()), Math.subtractExact(a(), b()), Math.negateExact(i()), Math.incrementExact(i()), Math.multiplyExact(i(), k()), Math.toIntExact(a()))
list(Integer.toString(i()), Integer.valueOf(i()).equals(j()), Long.hashCode(Math.abs(b())), Boolean.hashCode(k() > 1), Integer.valueOf(i()).compareTo(j()), Long.valueOf(a()).toString(), Integer.toHexString(i()), Byte.toUnsignedInt((byte) i()), Boolean.TRUE, Boolean.FALSE.booleanValue(), Boolean.parseBoolean("tRue"), Character.valueOf(c()).charValue())
Integer.parseInt(s().substring(0, k()))
list(Long.parseLong(d()), Integer.valueOf("-" + d()), Integer.parseInt(d(), 2, 6, 16), Short.parseShort(d().substring(k())))
Integer.parseInt(s().substring(4), 16)
list(Character.isDigit(c()), Character.isLetter(c()), Character.isLetterOrDigit(c()), Character.isUpperCase(c()), Character.isWhitespace(c()), Character.toUpperCase(c()), Character.toLowerCase(c()), Character.digit(c(), 16), Character.getNumericValue(c()), Character.forDigit(k() * 4, 16))
{ var n = new AtomicInteger(i()); var m = new AtomicLong(); m.set(a()); return list(n.incrementAndGet(), n.getAndIncrement(), n.decrementAndGet(), m.addAndGet(b()), m.getAndAdd(1), n.get()); }
`);

const DECIMALS = [
  ...forEach(
    'UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN UNNECESSARY',
    (mode) =>
      `list(x().setScale(1, RoundingMode.${mode}), x().divide(BigDecimal.valueOf(-8), 3, RoundingMode.${mode}), x().divide(y(), k(), RoundingMode.${mode}))`,
  ),
  ...lines(`
list(x().add(y()), x().subtract(y()), x().multiply(y()), x().negate(), x().abs(), x().signum(), x().compareTo(y()), x().max(y()), x().min(y()), x().equals(y()), y().pow(k() % 3), BigDecimal.ZERO, BigDecimal.ONE, BigDecimal.TEN)
list(x().intValue(), x().longValue(), x().unscaledValue(), x().toBigInteger(), x().scale(), x().precision(), x().movePointLeft(3).toPlainString(), x().movePointRight(k()), x().scaleByPowerOfTen(1), x().stripTrailingZeros().toPlainString())
list(x().movePointRight(2).intValueExact(), x().toBigIntegerExact(), x().setScale(0))
list(y().remainder(x()), x().remainder(y()).setScale(3), y().divideToIntegralValue(x()), y().divideAndRemainder(BigDecimal.TEN)[1], x().divide(y(), RoundingMode.HALF_UP), x().divide(new BigDecimal("2.5")).setScale(5), x().divide(y(), 2, 4))
list(x().divide(y(), MathContext.DECIMAL64).setScale(24), x().multiply(y(), MathContext.DECIMAL32).setScale(5), x().round(new MathContext(3)).setScale(2), x().add(y(), MathContext.UNLIMITED), x().subtract(y(), MathContext.DECIMAL128))
list(new BigDecimal(i()), new BigDecimal(BigInteger.valueOf(a()), 3), BigDecimal.valueOf(0.035), new BigDecimal(100.0), new BigDecimal(d().toCharArray()), new BigDecimal("-" + d().substring(0, 5) + "." + d().substring(5)))
new BigDecimal(s().substring(k()))
{ BigInteger m = BigInteger.valueOf(a()), n = new BigInteger(d()); return list(m.add(n), m.divide(n), m.mod(n), m.remainder(BigInteger.TWO), new BigInteger(s().getBytes()), new BigInteger(1, new byte[] {(byte) i(), 1}), new BigInteger(new byte[] {(byte) i(), 1})); }
String.format("%d|%9d|%-9d|%012d|%+d|%,d|%,15d|% d|%02x|%X|%5s|%-8s|%.2s|%S|%c|%%%n", a(), i(), i(), i(), j(), a(), a(), k(), k(), i(), k(), s(), s(), t(), c())
String.format(Locale.US, "%f|%.1f|%,16.2f|%012.2f|%+.0f|%2$s|%,012.1f", x(), x(), x(), y(), y(), y()) + "%3s".formatted(s().trim())
{ var f = new DecimalFormat("#,##0.0", DecimalFormatSymbols.getInstance(Locale.ROOT)); String was = f.format(x()); f.setRoundingMode(RoundingMode.DOWN); return list(was, f.format(y()), new DecimalFormat("$00000").format(a())); }
{ String n = Long.toString(Math.abs(a())), m = x().toPlainString(), all = "0000" + k() * 111; return list("0".repeat(12 - n.length()) + n, " ".repeat(20 - m.length()) + m, all.substring(all.length() - 4), n.charAt(0), n.substring(1)); }
`),
];

const TEXTS = lines(String.raw`
list(s().length(), s().isEmpty(), s().isBlank(), s().charAt(k()), s().substring(k(), 3), s().concat(t()), s().repeat(k()), s().hashCode(), s().toString(), String.valueOf(c()), String.valueOf(s().toCharArray(), 1, 2), new String(s()), new String())
list(s().equals(t()), s().contentEquals(t()), s().equalsIgnoreCase(t()), s().compareTo(t()), s().substring(k()).compareTo(t().trim()), s().compareToIgnoreCase(t()), s().stripTrailing().equals(t().stripTrailing()))
list(s().indexOf(' '), s().indexOf("A", k()), s().lastIndexOf(c()), s().lastIndexOf("  ", k()), "AB ".indexOf(c()), s().contains(t().substring(5)), s().startsWith(" "), s().startsWith("A", k()), s().endsWith(t().substring(5)), s().regionMatches(1, t(), 2, 1))
list(s().trim(), s().strip().length(), s().stripLeading(), s().stripTrailing().toUpperCase(), s().toLowerCase(Locale.ROOT), s().replace(' ', '0'), s().replace("A", "xy"), (s().stripTrailing() + "      ").substring(0, 5), s().trim().isEmpty())
list(s().matches("[A-Z ]+"), s().matches("\\s*-?\\d{1,3}(\\.\\d*)?.*"), s().matches("(?:A|B| )*[^,]?.{2}"), Pattern.matches("\\w*\\W+\\S*", s()), List.of(s().split(",")), List.of(s().split(" +", -1)), List.of(s().split("[A,]", 2)), List.of(Pattern.compile("").split(s())))
list(s().replaceAll(" +$", ""), s().replaceAll("\\s+$", ""), s().replaceFirst("^0+", ""), s().replaceAll("([A-Z])(.)", "$2\\$$1"), s().replaceAll("A*", "-"))
{ var m = Pattern.compile("(A|1)?([^ ]+)").matcher(s()); return list(m.find() ? m.group(1) + m.group(2) + m.start() + m.end() : "none", m.matches() ? m.group() : "no"); }
{ var b = new StringBuilder(s()).append(i()).append(c()).append(t(), 1, 3).append(new char[] {'x'}).insert(k(), true); b.setCharAt(1, '#'); b.deleteCharAt(0).delete(2, 4).replace(3, 99, t()).setLength(7 + k()); return b.reverse().toString().replace('\0', '0'); }
{ char[] to = new char[4]; new StringBuffer(8).append(s()).getChars(k(), k() + 3, to, 1); to[0] = '-'; return new String(to) + new StringJoiner("/", "<", ">").add(s()).add(t()).toString() + String.join("-", s(), t()) + String.join("", List.of(s())); }
list(Arrays.toString(s().getBytes("Cp037")), new String(s().getBytes(Charset.forName("IBM1047")), "IBM1047"), new String(s().getBytes(StandardCharsets.UTF_8), 1, k(), StandardCharsets.ISO_8859_1), new String(s().getBytes(), Charset.defaultCharset()), s().toUpperCase(Locale.ENGLISH) + System.lineSeparator())
{ byte[] b = s().getBytes(), c = Arrays.copyOf(b, 8); System.arraycopy(b, k(), c, 0, 3); Arrays.fill(c, 6, 7, (byte) i()); int[] n = {i(), j(), k()}; Arrays.sort(n); char[] f = new char[2]; Arrays.fill(f, c()); return list(Arrays.toString(c.clone()), Arrays.equals(b, t().getBytes()), Arrays.hashCode(n), Arrays.toString(Arrays.copyOfRange(n, 1, 4)), new String(f)); }
{ var b = ByteBuffer.allocate(20).putInt(i()).putLong(a()).put(s().getBytes()).putShort(18, (short) j()).flip(); byte[] two = new byte[2]; b.get(two); return list(b.getShort(), b.getLong(), b.get(k()), b.position(), b.remaining(), b.position(17).hasRemaining(), two[1], ByteBuffer.wrap(b.array(), 16, 4).getInt()); }
`);

const COLLECTIONS = lines(`
{ List<Integer> l = new ArrayList<>(nums()); l.add(1, 9); l.set(0, k()); l.remove(2); l.remove((Object) 3); l.addAll(List.of(4, 1)); return list(l.toString(), l.size(), l.isEmpty(), l.contains(2), l.indexOf(1), l.containsAll(nums()), l.equals(nums()), l.subList(1, 3), l.get(k() + 1)); }
{ var l = new LinkedList<>(nums()); l.removeIf(n -> n == 2); l.replaceAll(n -> n * 2); l.retainAll(Arrays.asList(0, 2, 6)); for (var it = l.iterator(); it.hasNext(); ) if (it.next() == 0) it.remove(); var all = list(l.toArray().length, l.toArray(new Integer[0]).length, l.toArray(Integer[]::new).length); l.clear(); return all + l; }
{ var l = new ArrayList<>(nums()); l.addAll(k(), nums()); Collections.swap(l, 0, k() + 1); int last = l.lastIndexOf(2); return list(last, Collections.frequency(l, 1), l.removeAll(List.of(0, 4)), l); }
{ var h = HexFormat.of(); byte[] b = {(byte) i(), (byte) j()}; return list(h.formatHex(b), h.withUpperCase().toHexDigits(b[0]), h.parseHex(d() + "fC")[4], h.parseHex(s().substring(0, k())).length, h.parseHex(d())[1]); }
{ var q = new ArrayDeque<Integer>(); q.push(k()); q.offer(i()); q.addAll(nums()); return list(q.peek(), q.peekLast(), q.getFirst(), q.getLast(), q.poll(), q.pollLast(), q.pop(), q.removeLast(), q); }
{ var l = new ArrayList<>(pairs()); l.sort(Comparator.comparing(Pair::name).thenComparingInt(Pair::count).reversed()); String was = l.toString(); Collections.sort(l, Comparator.comparingInt(Pair::count).thenComparing(Pair::name, Collections.reverseOrder()).thenComparing((p, q) -> 0)); Collections.reverse(l); return was + l; }
{ List<Integer> l = new ArrayList<>(); Collections.addAll(l, i(), j(), k(), null, 7); l.sort(Comparator.nullsLast(Comparator.naturalOrder())); String was = l.toString(); l.sort(Comparator.nullsFirst((p, q) -> p * 4096 - q * 4096)); return was + l; }
list(Collections.max(nums()), Collections.min(pairs(), Comparator.comparing(Pair::count)), Collections.nCopies(k(), c()), Collections.emptyList(), Collections.emptySet(), Collections.emptyMap().size(), Collections.unmodifiableList(nums()), List.copyOf(nums()), List.of(new String[] {s()}), Collections.unmodifiableSet(new TreeSet<>(nums())))
{ var t = new TreeSet<>(nums()); var r = new TreeSet<Integer>(Comparator.reverseOrder()); r.addAll(t); var h = new HashSet<>(nums()); return list(new TreeSet<>(r), t.first(), t.last(), h.size(), h.add(1), h.remove(2), new LinkedHashSet<>(nums()), Set.of("A", " ").contains("" + c()), Set.of(new Integer[] {1, k()}).size(), Set.copyOf(nums()).size(), EnumSet.of(Kind.TWO, Kind.ONE), EnumSet.noneOf(Kind.class)); }
{ Map<Integer, Integer> m = new LinkedHashMap<>(); for (int n : nums()) m.merge(n, 1, Integer::sum); m.putIfAbsent(1, 7); m.computeIfAbsent(2, n -> n * 9); m.computeIfPresent(0, (n, v) -> null); m.compute(3, (n, v) -> v == null ? 5 : v + 1); m.replace(4, 0); m.remove(k()); var b = new StringBuilder(); m.forEach((n, v) -> b.append(n).append(v)); for (var e : m.entrySet()) e.setValue(e.getKey() + e.getValue()); return list(b, m.values(), m.keySet(), m.get(1), m.getOrDefault(4, -1), m.containsKey(2), m.containsValue(3), m.size(), m.isEmpty()); }
{ var m = new TreeMap<String, Integer>(); for (Pair p : pairs()) m.put(p.name(), p.count()); var r = new TreeMap<String, Integer>(Comparator.reverseOrder()); r.putAll(m); String key = "" + c(); return list(new TreeMap<>(r).keySet(), m.firstKey(), m.lastKey(), m.floorKey(key), m.lowerKey(key), m.ceilingKey(key), m.higherEntry(key) == null, m.firstEntry().getValue(), m.lastEntry().getKey(), m.get(key), m.pollFirstEntry().getKey()); }
{ var m = new HashMap<>(Map.of(new Key(1), 1, new Key(2), 2)); m.put(new Key(k()), 3); var e = new EnumMap<Kind, String>(Kind.class); e.put(Kind.TWO, s()); e.put(Kind.ONE, t()); var all = list(Map.copyOf(m).size(), Collections.unmodifiableMap(m).get(new Key(2)), Map.ofEntries(Map.entry(1, 2)).get(k()), e.values(), m.values().stream().mapToInt(n -> n).sum(), e.entrySet().stream().sorted(Map.Entry.comparingByValue()).min(Map.Entry.comparingByKey()).get().getValue()); m.clear(); return all + m.size(); }
list(nums().stream().filter(n -> n > 0).map(n -> n * 2).distinct().sorted().skip(1).limit(2).toList(), nums().stream().flatMap(n -> Stream.of(n, -n)).mapToLong(n -> n).max().getAsLong(), nums().stream().reduce(0, Integer::sum), nums().stream().reduce(Integer::max).get(), nums().stream().findFirst().get(), Stream.concat(Stream.empty(), Optional.of(1).stream()).toArray(Integer[]::new).length)
list(s().chars().allMatch(Character::isLetter), s().chars().anyMatch(n -> n == ','), s().chars().noneMatch(n -> n == k() + 64), s().chars().filter(n -> n == ' ').count(), IntStream.range(0, k()).boxed().toList(), LongStream.rangeClosed(1, k()).sum(), IntStream.of(i(), j()).asLongStream().min().orElse(0), Arrays.stream(new int[] {k()}).toArray()[0], Arrays.stream(new long[] {a()}).sum(), Arrays.stream(new String[] {s()}).count(), s().chars().mapToObj(n -> (char) n).collect(StringBuilder::new, StringBuilder::append, StringBuilder::append))
list(pairs().stream().collect(groupingBy(Pair::name, TreeMap::new, mapping(Pair::count, toList()))).values(), new TreeMap<>(pairs().stream().collect(groupingBy(Pair::count, counting()))).values(), pairs().stream().collect(partitioningBy(p -> p.count() > 1, summingInt(Pair::count))).values(), pairs().stream().collect(toMap(Pair::name, Pair::count, Integer::sum, LinkedHashMap::new)).values(), pairs().stream().map(Pair::name).collect(joining(",", "(", ")")))
list(nums().stream().collect(toSet()).size(), nums().stream().collect(toCollection(TreeSet::new)), nums().stream().collect(collectingAndThen(filtering(n -> n > 1, toUnmodifiableList()), List::size)), nums().stream().collect(reducing(0, Integer::sum)), nums().stream().collect(reducing(1L, n -> n + 1L, (p, q) -> p * q)), nums().stream().collect(maxBy(Integer::compare)).get(), nums().stream().collect(minBy(Integer::compare)).get(), pairs().stream().collect(toMap(Pair::name, Function.identity())).size())
{ var b = new StringBuilder(); Optional<Integer> o = Optional.ofNullable(k() > 1 ? i() : null); o.ifPresentOrElse(b::append, () -> b.append("none")); nums().forEach(b::append); try (var all = nums().stream()) { all.forEach(b::append); } return list(b, o.isPresent(), o.isEmpty(), o.map(n -> n + 1).filter(n -> n > 0).orElseGet(() -> 0), o.or(() -> Optional.of(2)).flatMap(Optional::of).get(), o.orElseThrow(IllegalStateException::new)); }
{ Predicate<Integer> big = n -> n > 1; Function<Integer, Integer> next = n -> n + 1; return list(big.negate().or(n -> n == 4).and(n -> n > 0).test(k()), next.andThen(n -> n * 2).compose(next).apply(i()), Objects.equals(s(), t()), Objects.hash(s(), i()), Objects.hashCode(null), Objects.isNull(s()), Objects.nonNull(s()), Objects.requireNonNullElse(null, s()), Objects.toString(null), Objects.toString(null, "-"), Objects.requireNonNull(k() > 0 ? s() : null)); }
`);

const TIMES = lines(`
list(day(), day().toEpochDay(), day().getDayOfYear(), day().getDayOfWeek().getValue(), day().getMonth().getValue(), day().lengthOfMonth(), day().lengthOfYear(), day().isLeapYear(), day().getYear(), day().withDayOfMonth(30))
list(day().plusDays(j() % 9999), day().minusMonths(k() * 7), day().plusYears(k()), day().minusWeeks(k()).format(DateTimeFormatter.BASIC_ISO_DATE), LocalDate.ofEpochDay(i() % 99999), LocalDate.ofYearDay(2023 + k(), 366 - k() % 2))
{ var other = LocalDate.of(2000 + k(), Month.FEBRUARY, 28); return list(day().isBefore(other), day().isAfter(other), day().isEqual(other), day().equals(other), day().compareTo(other), ChronoUnit.DAYS.between(other, day()), ChronoUnit.MONTHS.between(day(), other), other.until(day(), ChronoUnit.YEARS)); }
LocalDate.parse(d(), DateTimeFormatter.ofPattern("yyyyMMdd")).format(DateTimeFormatter.ofPattern("dd/MM/yy 'x' DDD"))
LocalDate.parse(d(), DateTimeFormatter.ofPattern("uuuuMMdd").withResolverStyle(ResolverStyle.STRICT))
DateTimeFormatter.ISO_LOCAL_DATE.format(LocalDate.parse(d().substring(0, 4) + (k() > 0 ? "-" : "/") + d().substring(4, 6) + "-" + d().substring(6)))
{ var m = YearMonth.of(1900 + k() * 25, k() * 2); return list(m.atEndOfMonth(), m.plusMonths(k() * 5).atDay(29), m.isValidDay(30), YearMonth.from(day()).lengthOfMonth(), Year.isLeap(i()), Month.of(k() + 1).length(k() > 0)); }
list(LocalDate.now(), LocalDateTime.now().format(DateTimeFormatter.ofPattern("yyyyMMdd hh:mm:ss.SSS")), LocalDateTime.now().toLocalDate(), LocalTime.now().getHour(), Year.now().getValue(), new SimpleDateFormat("yyMMddHH").format(new Date()))
`);

const FILES = lines(String.raw`
{ Files.write(f(), s().getBytes()); Files.writeString(f(), t(), StandardOpenOption.APPEND); Files.writeString(g(), "x", StandardCharsets.UTF_8); Files.copy(f(), g(), StandardCopyOption.REPLACE_EXISTING); return list(Files.readString(g()), Files.readAllBytes(f()).length, Files.size(f()), Files.exists(f()), Files.notExists(f()), Files.isRegularFile(f()), Files.deleteIfExists(f()), Files.move(g(), f()).getFileName(), Files.readString(g())); }
{ Files.createDirectories(f().getParent()); Files.write(f(), List.of(s().stripTrailing(), "" + i())); Files.write(g(), List.of(t()), StandardCharsets.ISO_8859_1); try (var in = Files.lines(g())) { return list(Files.readAllLines(f()), in.toList(), (s() + "\r\n" + t()).lines().toList()); } }
{ try (var w = Files.newBufferedWriter(f())) { w.write(s()); w.newLine(); w.write(t(), 1, 2); w.write('x'); w.write(s().toCharArray()); w.append(c()).append(t()).append(t(), 0, 1); } try (var r = Files.newBufferedReader(f())) { return list(r.readLine(), r.read(), r.read(new char[3]), r.lines().toList(), r.readLine()); } }
{ try (var w = new PrintWriter(new BufferedWriter(new FileWriter(f().toFile())))) { w.print(i()); w.println(x()); w.printf("%3d", k()); w.printf(Locale.US, "%s", c()); w.println(); w.print(new char[] {'a'}); w.println(new char[] {'b'}); w.checkError(); } try (var in = new Scanner(f().toFile())) { return list(in.nextLine(), in.nextLine(), in.nextLine(), in.hasNextLine()); } }
{ try (var o = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(f().toString())))) { o.writeInt(i()); o.writeShort(j()); o.writeLong(a()); o.writeBytes(s()); o.write(i()); o.flush(); } try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(f().toFile())))) { byte[] b = new byte[2]; in.readFully(b); return list(b[1], in.readUnsignedShort(), in.readShort(), in.readLong(), in.available(), in.readNBytes(k()).length, in.readNBytes(b, 0, 1), in.readInt(), in.readAllBytes().length, in.read(b)); } }
{ var b = new ByteArrayOutputStream(); var lost = new PrintWriter(b); lost.print(s()); new PrintWriter(b, true).println(t()); new PrintStream(b).print(k()); var w = new OutputStreamWriter(b, "Cp037"); w.write(" "); w.flush(); var c = new ByteArrayOutputStream(); b.writeTo(c); var n = b.size(); b.reset(); var sw = new StringWriter(); sw.write(s()); return list(n, c.toString("ISO-8859-1"), b.toByteArray().length, new BufferedReader(new StringReader(sw.toString())).readLine(), new InputStreamReader(new ByteArrayInputStream(c.toByteArray())).read(), new Scanner(new ByteArrayInputStream(s().getBytes())).nextLine()); }
{ try (var p = new PrintStream(f().toString()); var w = new PrintWriter(g().toFile())) { p.print(s()); w.print(t()); } try (var w = new FileWriter(f().toString(), StandardCharsets.UTF_8, true); var o = Files.newOutputStream(g(), StandardOpenOption.APPEND)) { w.write("w"); o.write(s().getBytes(), 1, 2); } try (var r = new FileReader(f().toFile()); var in = Files.newInputStream(g())) { return new BufferedReader(r).readLine() + new String(in.readAllBytes()); } }
{ Files.newBufferedWriter(f(), StandardCharsets.UTF_8).close(); File file = new File(f().toFile().getParentFile(), f().getFileName().toString()); return list(file.exists(), file.isFile(), file.length(), file.getParentFile().mkdirs(), file.toPath().resolveSibling("z").getFileName(), new File("a", "b").getPath(), Paths.get("a").resolve("b").toAbsolutePath().getFileName(), file.delete(), System.getenv().getOrDefault("NONE", "-"), System.getenv().containsKey("DD_F"), System.getProperty("none", "-"), new FileInputStream(file)); }
`);

export const JDK_PROBES = [...PRIMITIVES, ...DECIMALS, ...TEXTS, ...COLLECTIONS, ...TIMES, ...FILES];

const PACKAGES =
  'io math nio nio.charset nio.file text time time.format time.temporal util util.concurrent.atomic util.function util.regex util.stream';
const CAUGHT = `NumberFormatException IllegalArgumentException ArithmeticException StringIndexOutOfBoundsException
  ArrayIndexOutOfBoundsException IndexOutOfBoundsException NullPointerException ClassCastException IllegalStateException
  NoSuchElementException DateTimeParseException DateTimeException FileNotFoundException NoSuchFileException EOFException`;

/** `Probes.run` gives the result of one probe on one record. `main` does so for each line of its input. */
export const PROBES_SOURCE = String.raw`${forEach(PACKAGES, (name) => `import java.${name}.*;`).join('\n')}
import static java.util.stream.Collectors.*;
public class Probes {
  enum Kind { ONE, TWO, THREE }
  interface Counted { int count(); default int twice() { return 2 * count(); } }
  record Pair(String name, int count) implements Counted {}
  static class Failure extends RuntimeException { Failure(String message, Throwable cause) { super(message, cause); } }
  static class Key {
    final int n;
    Key(int n) { this.n = n; }
    public boolean equals(Object other) { return other instanceof Key key && key.n % 2 == n % 2; }
    public int hashCode() { return n; }
  }
  static String r;
  static long number(int from, int to) { long n = Long.parseLong(r.substring(from + 1, to)); return r.charAt(from) == '1' ? -n : n; }
  static long a() { return number(0, 13); }
  static long b() { return number(13, 22); }
  static int i() { return (int) number(22, 32); }
  static int j() { return (int) number(32, 38); }
  static int k() { return r.charAt(38) - '0'; }
  static BigDecimal x() { return BigDecimal.valueOf(i(), 2); }
  static BigDecimal y() { return BigDecimal.valueOf(j(), 3); }
  static String d() { return r.substring(39, 47); }
  static String s() { return r.substring(47, 53); }
  static String t() { return r.substring(53, 59); }
  static char c() { return r.charAt(47); }
  static LocalDate day() { return LocalDate.of(Integer.parseInt(d().substring(0, 4)), Integer.parseInt(d().substring(4, 6)), Integer.parseInt(d().substring(6))); }
  static List<Integer> nums() { return List.of(k(), Math.abs(i() % 5), Math.abs(j() % 5)); }
  static List<Pair> pairs() { return List.of(new Pair(s().substring(0, 1), k()), new Pair(s().substring(1, 2), 2), new Pair(t().substring(0, 1), j() % 3)); }
  static Path f() { return Path.of(System.getenv("DD_F")); }
  static Path g() { return Path.of(System.getenv("DD_G")); }
  static String list(Object... all) { return Arrays.toString(all); }
${JDK_PROBES.map((probe, at) => `  static Object p${at}() throws Exception ${probe.startsWith('{') ? probe : `{ return ${probe}; }`}`).join('\n')}
  static String run(int probe, String record) throws Exception {
    r = record;
    try {
      return String.valueOf(switch (probe) { ${JDK_PROBES.map((_, at) => `case ${at} -> p${at}();`).join(' ')} default -> null; });
    } ${CAUGHT.split(/\s+/)
      .map((type) => `catch (${type} e) { return "${type}"; }`)
      .join(' ')}
  }
  public static void main(String[] args) throws Exception {
    for (String line : new BufferedReader(new InputStreamReader(System.in)).lines().toList()) {
      Files.deleteIfExists(f());
      Files.deleteIfExists(g());
      System.out.print(run(Integer.parseInt(line.substring(0, 3)), line.substring(3)) + "\f");
    }
  }
}
`;
