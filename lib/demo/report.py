"""The demo's Chinese workspace, on Windows: an image, PowerShell, a question to the user, and an older format."""

import json
import struct
import zlib
from pathlib import Path

from .builder import LogBuilder, Tool, store_image, text_block

FOLDER = "D:\\项目\\销售分析"
_ANSWER = r"""**结论：**第四个月的回落来自华东，其余地区仍在增长。

| 地区 | 三月 | 四月 | 环比 |
|:--|--:|--:|--:|
| 华东 | 412 | 305 | −26% |
| 华南 | 268 | 281 | +5% |
| 西北 | 97 | 104 | +7% |

环比按 \(\frac{x_t - x_{t-1}}{x_{t-1}}\) 计算。明细已保存到 D:\项目\销售分析\_out\四月.csv，可以这样复查：

```powershell
Import-Csv .\_out\四月.csv | Where-Object 地区 -eq '华东' | Measure-Object 金额 -Sum
```"""


def bar_chart(heights: tuple[int, ...] = (70, 96, 128, 88, 140, 156)) -> bytes:
    """Draws a bar chart as a PNG, so that the demo needs no binary file."""
    width, height = 60 * len(heights) + 20, 180

    def pixel(x: int, y: int) -> bytes:
        bar, across = divmod(x - 20, 60)
        if 0 <= bar < len(heights) and across < 40 and 10 < height - y <= 10 + heights[bar]:
            return b"\xd9\x6a\x5b" if bar == 3 else b"\x5b\x82\xd9"
        return b"\xf6\xf5\xf2"

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(pixel(x, y) for x in range(width)) for y in range(height))
    head = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def sessions(home: Path, time: int) -> list[LogBuilder]:
    log = LogBuilder("session-5d21f8aa-sales", cwd=FOLDER, time=time, model="deepseek-v4-pro").title(
        "四月销量为什么下滑"
    )
    log.ask([text_block("这张图里第四个月为什么掉下去了？"), store_image(home, bar_chart(), "月度销量.png")])
    options = [{"label": "按地区", "description": "华东、华南、西北"}, {"label": "按产品线"}]
    question = {"questions": [{"id": "by", "header": "维度", "question": "先按哪个维度拆分？", "options": options}]}
    log.reply(
        "",
        "图里只有总量，先问清楚按什么拆分。",
        [
            Tool(
                "ask_user_question",
                question,
                json.dumps({"answers": [{"id": "by", "selected": ["按地区"]}]}),
                milliseconds=6000,
            )
        ],
    )
    command = {
        "command": "Import-Csv .\\销量.csv | Group-Object 地区 | Format-Table Name, Count",
        "description": "按地区汇总",
    }
    log.reply(
        "",
        "",
        [
            Tool(
                "pwsh",
                command,
                "Name Count\r\n---- -----\r\n华东   305\r\n华南   281\r\n西北   104\r\n",
                milliseconds=900,
            )
        ],
    )
    log.reply(_ANSWER, "只有华东下降，而且降幅大于总量的降幅。").end()
    log.exchange("用一句话写进周报。", "> 四月销量环比下降 11%，全部来自华东，其他地区保持增长。")

    old = LogBuilder("session-0a4c77e1-encoding", version=0, cwd=FOLDER, time=time - 40 * 86_400_000).title("CSV 乱码")
    old.exchange("Excel 打开导出的 CSV 全是乱码。", "导出时加上 BOM：`Export-Csv -Encoding utf8BOM`。")
    return [log, old]
