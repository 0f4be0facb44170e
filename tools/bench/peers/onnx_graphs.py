"""Write the graphs that onnxruntime-web runs in the kernel benchmark.

Usage: onnx_graphs.py FOLDER
"""

import sys

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def write(name, shape, nodes, **weights):
    graph = helper.make_graph(
        nodes,
        name,
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, shape)],
        [numpy_helper.from_array(np.random.rand(*size).astype(np.float32), key) for key, size in weights.items()],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    onnx.save(model, f"{sys.argv[1]}/{name}.onnx")


write("product", [512, 512], [helper.make_node("MatMul", ["x", "w"], ["y"])], w=(512, 512))
write(
    "convolution",
    [1, 32, 96, 96],
    [helper.make_node("Conv", ["x", "w", "b"], ["sum"], pads=[1, 1, 1, 1]), helper.make_node("Relu", ["sum"], ["y"])],
    w=(32, 32, 3, 3),
    b=(32,),
)
