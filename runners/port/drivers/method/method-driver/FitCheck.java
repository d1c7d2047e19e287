package lockstep.calls;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.BitSet;
import java.util.List;

/** Checks before any call that a method's types fit the items, and that no item is lost between the two. */
final class FitCheck {
  private final CallPlan plan;
  private final ArgumentMaker arguments;
  /** The bytes of the record that the method is given, and those that it can give back. */
  private final BitSet seen = new BitSet();
  private final BitSet answered = new BitSet();
  /** A field of an argument that stands for no item, with its object. */
  private Property spare;
  private Binding spareOwner;
  /** A table that is passed as a list of all its entries. */
  private Binding uncounted;

  FitCheck(CallPlan plan, ArgumentMaker arguments) {
    this.plan = plan;
    this.arguments = arguments;
  }

  private static void mark(BitSet bytes, Item item) {
    if (item.isGathered) for (Item member : item.members) mark(bytes, member);
    else bytes.set(item.offset, item.offset + item.extent());
  }

  private void noteSpare(Binding binding) {
    for (Property property : binding.properties) {
      boolean isPaired = false;
      for (Binding.Part part : binding.parts) isPaired |= part.property == property;
      if (isPaired || !property.isField() || spare != null) continue;
      spare = property;
      spareOwner = binding;
    }
  }

  /** `isReplaceable` says whether the method can put another value in this one's place. */
  private void checkArgument(Item item, Type type, boolean isReplaceable) {
    Binding binding = arguments.bind(item, type);
    Binding.Form form = binding.form;
    if (form == Binding.Form.SCALAR) {
      mark(seen, item);
      if (isReplaceable || Scalar.isChangeable(Types.raw(binding.type))) mark(answered, item);
    }
    if (form == Binding.Form.TABLE || form == Binding.Form.KEYED) {
      if (item.counter == null) uncounted = binding;
      else for (BitSet bytes : List.of(seen, answered)) mark(bytes, item.counter);
    }
    if (form == Binding.Form.OBJECT) noteSpare(binding);
    for (Binding.Part part : binding.parts) {
      boolean holds = form != Binding.Form.OPTIONAL && form != Binding.Form.INNER;
      boolean changes = part.property == null ? holds : part.property.isWritable();
      if (ArgumentMaker.isFilled(part)) checkArgument(part.item, part.type, isReplaceable || changes);
      else checkResult(part.item, part.type);
    }
  }

  private void checkResult(Item item, Type type) {
    if (type == void.class) throw new Note("method-type-unsuitable", item, type);
    if (item.isTable() && item.counter != null) mark(answered, item.counter);
    Binding binding = Types.isOpen(type) ? null : arguments.bindings.of(item, type);
    boolean isWhole = binding == null || binding.form == Binding.Form.SCALAR || binding.form == Binding.Form.MAP;
    if (isWhole) mark(answered, item);
    else for (Binding.Part part : binding.parts) checkResult(part.item, part.type);
  }

  private static Item firstOutside(BitSet bytes, List<Item> items) {
    for (Item item : items) if (bytes.nextClearBit(item.offset) < item.offset + item.size) return item;
    return null;
  }

  private void checkNothingIsLost() {
    Item unseen = firstOutside(seen, plan.inputs);
    if (unseen != null && spare != null) {
      String line = "names: {" + unseen.name + ": " + spare.name + "}";
      Note note = new Note("method-property-unpaired", unseen, spareOwner.type);
      throw note.with("property", spare.name).with("line", line);
    }
    if (unseen != null && uncounted != null && unseen.max != null && unseen.scale() == 0) {
      String line = "counts: {" + uncounted.item.name + ": " + unseen.name + "}";
      throw new Note("method-needs-count", unseen, uncounted.type).with("line", line);
    }
    Item forgotten = firstOutside(answered, plan.outputs);
    if (forgotten != null) throw new Note("method-gives-nothing").with("item", forgotten.name);
    Item filled = firstOutside(seen, plan.filledResults);
    if (filled == null) return;
    String rule = filled.isText() ? "values: [\"\"]" : "values: [0]";
    throw new Note("method-result-unseen").with("item", filled.name).withRule(filled, rule);
  }

  private static String parameterName(Method method, int index) {
    List<String> names = ParameterNames.of(method);
    return names == null ? String.valueOf(index + 1) : (index + 1) + " (" + names.get(index) + ")";
  }

  /** Throws a note if it does not fit. */
  void check(Method method) {
    Type[] types = method.getGenericParameterTypes();
    for (int at = 0; at < types.length; at++) {
      try {
        // An item that is passed as one value is compared as one that the method has left unchanged.
        checkArgument(plan.passed.get(at), types[at], Scalar.serves(types[at]));
      } catch (Note misfit) {
        throw misfit.with("parameter", parameterName(method, at)).with("declared", Types.name(types[at]));
      }
    }
    Type result = method.getGenericReturnType();
    for (int at = 0; at < plan.returned.size(); at++) {
      try {
        checkResult(plan.returned.get(at), plan.paths.get(at).typeIn(result));
      } catch (Note misfit) {
        throw misfit.with("declared", Types.name(result));
      }
    }
    checkNothingIsLost();
  }
}
