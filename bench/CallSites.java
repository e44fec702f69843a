import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Prints the name, path and line of each method call that javac's parser finds under a directory. */
final class CallSites {
    private CallSites() {}

    public static void main(String[] arguments) throws Exception {
        Path root = Path.of(arguments[0]);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringBuilder out = new StringBuilder();
        try (var manager = compiler.getStandardFileManager(null, null, null);
                var paths = Files.walk(root)) {
            List<Path> files =
                    paths.filter(path -> path.toString().endsWith(".java")).toList();
            JavacTask task = (JavacTask)
                    compiler.getTask(null, manager, _ -> {}, null, null, manager.getJavaFileObjectsFromPaths(files));
            SourcePositions positions = Trees.instance(task).getSourcePositions();
            for (CompilationUnitTree unit : task.parse()) {
                Path path = root.relativize(Path.of(unit.getSourceFile().toUri()));
                unit.accept(
                        new TreeScanner<Void, Void>() {
                            @Override
                            public Void visitMethodInvocation(MethodInvocationTree call, Void nothing) {
                                var method = call.getMethodSelect();
                                var name = method instanceof MemberSelectTree member
                                        ? member.getIdentifier()
                                        : ((IdentifierTree) method).getName();
                                long line = unit.getLineMap().getLineNumber(positions.getEndPosition(unit, method) - 1);
                                out.append(name + "\t" + path + "\t" + line + "\n");
                                return super.visitMethodInvocation(call, nothing);
                            }
                        },
                        null);
            }
        }
        System.out.print(out);
    }
}
