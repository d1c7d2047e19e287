package lockstep;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gathers what one member names, changes and calls, its literals, and the lines on which it uses floating point. */
final class MemberScanner extends TreeScanner<Void, Void> {
    private static final Pattern TESTS = Pattern.compile(
            "equals.*|compare.*|compile|contains.*|(starts|ends)With|.*[mM]atches|.*[iI]ndexOf|replace.*|split|m(in|ax)|of|asList|is[A-Z].*");
    /** Their numbers are places and sizes, which no field holds. */
    private static final Pattern PLACES =
            Pattern.compile("substring|charAt|copyOf.*|arraycopy|setScale|movePoint.*|repeat|get|exit");
    private static final Set<String> FLOATING = Set.of("Double", "Float", "doubleValue", "floatValue", "mapToDouble", "getDouble");
    private static final Set<Tree.Kind> COMPARISONS = Set.of(Tree.Kind.EQUAL_TO, Tree.Kind.NOT_EQUAL_TO,
            Tree.Kind.LESS_THAN, Tree.Kind.LESS_THAN_EQUAL, Tree.Kind.GREATER_THAN, Tree.Kind.GREATER_THAN_EQUAL);

    final Set<String> names = new LinkedHashSet<>();
    final Set<String> assigned = new LinkedHashSet<>();
    final Set<String> calls = new LinkedHashSet<>();
    final List<Map<String, Object>> literals = new ArrayList<>();
    final Set<Integer> floats = new LinkedHashSet<>();
    private final TypeOutline type;
    private final boolean isField;
    /** The innermost first. */
    private final Deque<Tree> enclosing = new ArrayDeque<>();

    MemberScanner(TypeOutline type, boolean isField) {
        this.type = type;
        this.isField = isField;
    }

    private static String nameOf(Tree tree) {
        if (tree instanceof MethodInvocationTree) {
            return nameOf(((MethodInvocationTree) tree).getMethodSelect());
        }
        if (tree instanceof MemberSelectTree) {
            return ((MemberSelectTree) tree).getIdentifier().toString();
        }
        return tree instanceof IdentifierTree ? ((IdentifierTree) tree).getName().toString() : "";
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        if (tree == null) {
            return null;
        }
        note(tree);
        enclosing.push(tree);
        super.scan(tree, null);
        enclosing.pop();
        return null;
    }

    private void note(Tree tree) {
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            String name = nameOf(tree);
            names.add(name);
            // A class that is named with its package needs no import.
            if (tree instanceof MemberSelectTree && Character.isUpperCase(name.charAt(0))) {
                names.add(tree.toString().replaceAll("(?s).*[^\\p{L}\\p{N}_$.].*", name));
            }
            noteFloat(tree, FLOATING.contains(name));
        } else if (tree instanceof MethodInvocationTree) {
            calls.add(nameOf(tree));
        } else if (tree instanceof MemberReferenceTree) {
            calls.add(((MemberReferenceTree) tree).getName().toString());
        } else if (tree instanceof VariableTree) {
            names.add(((VariableTree) tree).getName().toString());
            if (((VariableTree) tree).getInitializer() != null) {
                assigned.add(((VariableTree) tree).getName().toString());
            }
        } else if (tree instanceof AssignmentTree) {
            assigned.add(nameOf(((AssignmentTree) tree).getVariable()));
        } else if (tree instanceof CompoundAssignmentTree) {
            assigned.add(nameOf(((CompoundAssignmentTree) tree).getVariable()));
        } else if (tree instanceof UnaryTree && tree.getKind().name().endsWith("CREMENT")) {
            assigned.add(nameOf(((UnaryTree) tree).getExpression()));
        } else if (tree instanceof PrimitiveTypeTree) {
            noteFloat(tree, List.of("double", "float").contains(tree.toString()));
        } else if (tree instanceof LiteralTree) {
            noteLiteral((LiteralTree) tree);
        }
    }

    private void noteFloat(Tree tree, boolean isFloat) {
        if (isFloat) {
            floats.add(type.lineOf(tree));
        }
    }

    private void noteLiteral(LiteralTree tree) {
        Object value = tree.getValue();
        Tree parent = enclosing.peek();
        // BigDecimal.valueOf(0.85) is exact, and new BigDecimal(0.85) is not.
        noteFloat(tree, (value instanceof Double || value instanceof Float)
                && (parent instanceof BinaryTree || parent instanceof NewClassTree || parent instanceof CompoundAssignmentTree));
        boolean isPlace = value instanceof Integer && parent instanceof MethodInvocationTree && PLACES.matcher(nameOf(parent)).matches();
        if (value != null && !(value instanceof Boolean) && !isPlace) {
            String sign = parent.getKind() == Tree.Kind.UNARY_MINUS ? "-" : "";
            String text = value instanceof Number ? sign + new BigDecimal(value.toString()).toPlainString() : value.toString();
            literals.add(Map.of("value", text, "line", type.lineOf(tree), "tested", isField || isTested(tree)));
        }
    }

    /** Whether the port may well compare something with it: at once, or by way of a variable. */
    private boolean isTested(Tree literal) {
        Tree inner = literal;
        for (Tree outer : enclosing) {
            boolean isCall = outer instanceof MethodInvocationTree;
            if (COMPARISONS.contains(outer.getKind()) || outer instanceof CaseTree || (isCall && TESTS.matcher(nameOf(outer)).matches())) {
                return true;
            }
            if (outer instanceof StatementTree) {
                return outer instanceof VariableTree ? inner == literal || inner instanceof NewClassTree || nameOf(inner).equals("valueOf")
                        : outer.getKind() == Tree.Kind.IF;
            }
            inner = outer;
        }
        return false;
    }
}
