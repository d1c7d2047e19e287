package lockstep;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Writes the declarations, statements and expressions of a source, with their types. java/java-tree.ts reads them. */
final class TreeWriter extends TreeScanner<Void, List<Object>> {
    private static final Set<String> LEFT_OUT = Set.of("PACKAGE", "IMPORT", "MODIFIERS", "ANNOTATION", "TYPE_ANNOTATION",
            "ANNOTATION_TYPE", "PRIMITIVE_TYPE", "ARRAY_TYPE", "PARAMETERIZED_TYPE", "UNION_TYPE", "INTERSECTION_TYPE",
            "ANNOTATED_TYPE", "TYPE_PARAMETER", "ERRONEOUS");
    private static final Set<String> NAMING = Set.of("IDENTIFIER", "MEMBER_SELECT", "VARIABLE", "METHOD",
            "METHOD_INVOCATION", "NEW_CLASS", "MEMBER_REFERENCE", "CLASS", "RECORD", "ENUM", "INTERFACE");

    private final JavacTask task;
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final Map<Element, Integer> locals = new IdentityHashMap<>();
    private TreePath path;

    TreeWriter(JavacTask task, CompilationUnitTree unit) {
        this.task = task;
        this.unit = unit;
        trees = Trees.instance(task);
        path = new TreePath(unit);
    }

    List<Object> write() {
        List<Object> types = new ArrayList<>();
        scan(unit.getTypeDecls(), types);
        return types;
    }

    private String nameOf(TypeMirror type) {
        if (type == null || type.getKind() == TypeKind.EXECUTABLE || type.getKind() == TypeKind.PACKAGE) {
            return "";
        }
        // The kind's own name leaves out the value that the type of a constant carries.
        return type.getKind().isPrimitive() ? type.getKind().name().toLowerCase(java.util.Locale.ROOT)
                : task.getTypes().erasure(type).toString();
    }

    private void describeVariable(VariableElement variable, Map<String, Object> node) {
        Element owner = variable.getEnclosingElement();
        boolean isField = variable.getKind().isField();
        boolean isShared = variable.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL));
        Object scope = isField ? owner : unit.getSourceFile().toUri() + "#" + locals.computeIfAbsent(variable, each -> locals.size());
        node.put("symbol", scope + "." + variable.getSimpleName());
        node.put("holder", !isField ? "local" : isShared ? "constant" : "field");
        node.put("is_folded", variable.getConstantValue() != null);
        List<String> choices = new ArrayList<>();
        for (Element other : variable.getKind() == ElementKind.ENUM_CONSTANT ? owner.getEnclosedElements() : List.<Element>of()) {
            if (other.getKind() == ElementKind.ENUM_CONSTANT && other != variable) {
                choices.add(other.getSimpleName().toString());
            }
        }
        node.put("choices", choices);
    }

    private void describeMethod(ExecutableElement method, Tree tree, Map<String, Object> node) {
        boolean hasDiamond = tree instanceof NewClassTree && ((NewClassTree) tree).getIdentifier().toString().endsWith("<>");
        node.put("owner", method.getEnclosingElement().toString());
        node.put("is_generic", hasDiamond || !method.getTypeParameters().isEmpty());
        if (tree.getKind() == Tree.Kind.METHOD) {
            node.put("type", nameOf(method.getReturnType()));
        }
    }

    @Override
    public Void scan(Tree tree, List<Object> siblings) {
        if (tree == null || LEFT_OUT.contains(tree.getKind().name())) {
            return null;
        }
        TreePath own = new TreePath(path, tree);
        Element element = NAMING.contains(tree.getKind().name()) ? trees.getElement(own) : null;
        boolean isMember = element instanceof VariableElement || element instanceof ExecutableElement;
        boolean namesType = tree instanceof ExpressionTree && element != null && !isMember;
        boolean declaresEnum = tree.getKind() == Tree.Kind.VARIABLE && isMember && element.getKind() == ElementKind.ENUM_CONSTANT;
        long start = trees.getSourcePositions().getStartPosition(unit, tree);
        // What the compiler has added, such as a default constructor, has no end.
        long end = trees.getSourcePositions().getEndPosition(unit, tree);
        if (namesType || declaresEnum || start < 0 || end <= start) {
            return null;
        }
        List<Object> children = new ArrayList<>();
        Map<String, Object> node = new HashMap<>(Map.of("kind", tree.getKind().name(), "start", start, "end", end, "children", children));
        if (tree instanceof ExpressionTree || tree.getKind() == Tree.Kind.VARIABLE) {
            node.put("type", nameOf(trees.getTypeMirror(own)));
        }
        if (tree instanceof LiteralTree) {
            node.put("value", String.valueOf(((LiteralTree) tree).getValue()));
        }
        if (element != null) {
            node.put("name", isMember ? element.getSimpleName().toString() : element.toString());
            node.put("is_static", element.getModifiers().contains(Modifier.STATIC));
        }
        if (element instanceof VariableElement) {
            describeVariable((VariableElement) element, node);
        } else if (element instanceof ExecutableElement) {
            describeMethod((ExecutableElement) element, tree, node);
        }
        siblings.add(node);
        path = own;
        tree.accept(this, children);
        path = own.getParentPath();
        return null;
    }
}
